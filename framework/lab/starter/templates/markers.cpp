#include <navkiln/stages/marker.hpp>

namespace {

using namespace navkiln;

class Indoors final : public Marker {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin",
            .summary = "Paints an area type on the floors that have a roof",
            .parameters = {{.name = "area",
                            .default_value = std::string("indoors"),
                            .help = "The area type, which [areas] must list"}}};
  }

  explicit Indoors(const Parameters& parameters) : area_name_(parameters.text("area")) {}

  void mark(const MarkRequest& request, OpenField& field, Context& context) const override {
    const Area area = find_area(request.area_names, area_name_);
    if (area == Area::blocked) {
      context.warn("nothing is marked, since [areas] does not list " + area_name_);
      return;
    }
    for (const FloorId floor : field.floors()) {
      if (field.walkable(floor) && field.ceiling[floor] != open_sky) field.area[floor] = area;
    }
  }

 private:
  std::string area_name_;
};

}  // namespace

NAVKILN_PLUGIN(Indoors)
