#include <navkiln/stages/region_builder.hpp>

#include "regions/watershed/region_tools.hpp"

namespace navkiln {
namespace {

class Connected final : public RegionBuilder {
 public:
  static PluginInfo describe() {
    return {.name = "connected",
            .summary = "Keeps each connected area whole, even where it lies above itself",
            .citation = "Miles, Crowds in a Polygon Soup: Next-Gen Path Planning, 2006",
            .capabilities = {Capability::makes_overlap}};
  }

  Regions build(const RegionsRequest& request, Context& context) const override {
    const OpenField& field = request.field;
    Regions regions(field, context.scratch());
    const auto is_free = [&](FloorId floor) {
      return regions.of_floor[floor] == no_region && regions::needs_region(request, floor);
    };
    Array<FloorId> open(context.scratch());
    for (const FloorId seed : field.floors()) {
      if (!is_free(seed)) continue;
      const RegionId region = regions.of_floor[seed] = regions.area.add(field.area[seed]);
      for (open.push_back(seed); !open.empty();) {
        const FloorId floor = open.back();
        open.pop_back();
        for (const FloorId next : field.neighbours[floor]) {
          if (field.area[next] != field.area[seed] || !is_free(next)) continue;
          regions.of_floor[next] = region;
          open.push_back(next);
        }
      }
    }
    return regions;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Connected)
