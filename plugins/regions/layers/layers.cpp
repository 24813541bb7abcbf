#include <array>
#include <navkiln/stages/region_builder.hpp>

#include "regions/watershed/region_tools.hpp"

namespace navkiln {
namespace {

Regions one_for_each_area_type(const RegionsRequest& request, Memory* memory) {
  Regions regions(request.field, memory);
  std::array<RegionId, 256> of_area;
  for (const FloorId floor : request.field.floors()) {
    if (!regions::needs_region(request, floor)) continue;
    const Area area = request.field.area[floor];
    RegionId& region = of_area[static_cast<std::size_t>(area)];
    if (!region.valid()) region = regions.area.add(area);
    regions.of_floor[floor] = region;
  }
  return regions;
}

class Layers final : public RegionBuilder {
 public:
  static PluginInfo describe() {
    return {.name = "layers",
            .summary = "Grows each region as far as it can without lying above itself",
            .citation = "Mononen, Recast, 2009"};
  }

  Regions build(const RegionsRequest& request, Context& context) const override {
    Regions regions = one_for_each_area_type(request, context.scratch());
    regions::split_into_layers(request, regions, context.scratch());
    return regions;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Layers)
