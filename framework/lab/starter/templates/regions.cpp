#include <algorithm>
#include <navkiln/stages/region_builder.hpp>
#include <vector>

namespace {

using namespace navkiln;

// Whether a region would still lie flat with this floor: in its column and the four beside it, the
// region may only hold floors that it is linked to.
bool fits(const RegionsRequest& request, const Regions& regions, RegionId region, FloorId floor) {
  const OpenField& field = request.field;
  const Cell cell = field.cell[floor];
  const auto holds_only = [&](int x, int z, FloorId allowed) {
    for (const FloorId other : field.column(request.tile.column(x, z))) {
      if (other != allowed && regions.of_floor[other] == region) return false;
    }
    return true;
  };
  return holds_only(cell.x, cell.z, floor) &&
         std::all_of(all_sides.begin(), all_sides.end(), [&](Side side) {
           return holds_only(cell.x + side_dx[side], cell.z + side_dz[side],
                             field.neighbours[floor][side]);
         });
}

class Flood final : public RegionBuilder {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin", .summary = "Floods each region as far as it lies flat"};
  }

  Regions build(const RegionsRequest& request, Context& context) const override {
    const OpenField& field = request.field;
    Regions regions(field, context.scratch());
    const auto is_free = [&](FloorId floor) {
      return field.walkable(floor) && regions.of_floor[floor] == no_region &&
             request.tile.in_core(field.cell[floor].x, field.cell[floor].z);
    };
    for (const FloorId seed : field.floors()) {
      if (!is_free(seed)) continue;
      const RegionId region = regions.area.add(field.area[seed]);
      std::vector<FloorId> queue{seed};
      for (std::size_t i = 0; i < queue.size(); ++i) {
        const FloorId floor = queue[i];
        if (!is_free(floor) || field.area[floor] != field.area[seed]) continue;
        if (!fits(request, regions, region, floor)) continue;
        regions.of_floor[floor] = region;
        queue.insert(queue.end(), field.neighbours[floor].begin(), field.neighbours[floor].end());
      }
    }
    return regions;
  }
};

}  // namespace

NAVKILN_PLUGIN(Flood)
