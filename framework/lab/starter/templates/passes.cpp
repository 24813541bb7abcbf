#include <navkiln/stages/pass.hpp>

namespace {

using namespace navkiln;

class DeadEnds final : public Pass {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin",
            .summary = "Sets an attribute on the polygons that have only one way out",
            .parameters = {{.name = "attribute",
                            .default_value = std::string("dead_end"),
                            .help = "The attribute's name"}}};
  }

  explicit DeadEnds(const Parameters& parameters) : attribute_(parameters.text("attribute")) {}

  MeshChanges run(const PassRequest& request, Context& /*context*/) const override {
    const NavMesh& mesh = request.mesh;
    MeshChanges changes;  // it can also drop polygons, and set their area types
    for (const PolygonId polygon : mesh.polygons.ids()) {
      int portals = 0;
      for (const Corner& corner : mesh.corners[mesh.polygons[polygon].corners]) {
        if (corner.neighbour.valid()) ++portals;
      }
      if (portals == 1) changes.attributes[attribute_][polygon] = 1;
    }
    return changes;
  }

 private:
  std::string attribute_;
};

}  // namespace

NAVKILN_PLUGIN(DeadEnds)
