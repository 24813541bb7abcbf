#include <navkiln/stages/smoother.hpp>

namespace {

using namespace navkiln;

class SkipAhead final : public Smoother {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin",
            .summary = "Goes through the middles of the portals, and skips those that it can"};
  }

  Array<MeshPoint> smooth(const SmoothRequest& request, Context& context) const override {
    const MeshView& mesh = request.queries.mesh();
    Array<MeshPoint> points({request.from}, context.scratch());
    const auto go_to = [&](const MeshPoint& next) {
      // Where costs differ, the straight way may be the dearer one.
      while (request.costs.uniform && points.size() > 1 &&
             request.queries.walk_straight(points.end()[-2], next, request.costs, nullptr)) {
        points.pop_back();
      }
      points.push_back(next);
    };
    for (const CornerId portal : request.corridor) {
      MeshPoint middle{lerp(mesh.start(portal), mesh.end(portal), 0.5),
                       mesh.corners[portal].neighbour};
      middle.position.y = request.queries.height(middle.polygon, middle.position);
      go_to(middle);
    }
    go_to(request.to);
    return points;
  }
};

}  // namespace

NAVKILN_PLUGIN(SkipAhead)
