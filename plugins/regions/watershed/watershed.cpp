#include <algorithm>
#include <navkiln/stages/region_builder.hpp>
#include <utility>

#include "erosion/chamfer/border_distance.hpp"
#include "region_tools.hpp"

namespace navkiln {
namespace {

// Lowers the water a cell at a time. What falls dry joins the region that reaches it first, and
// what none reaches is a peak, which starts a new one.
class Flood {
 public:
  Flood(const RegionsRequest& request, const chamfer::BorderDistance& distance, Memory* memory)
      : field_(request.field),
        distance_(distance),
        regions_(field_, memory),
        frontier_{Array<FloorId>(field_.size(), memory)},
        next_shore_{Array<FloorId>(field_.size(), memory)},
        possible_peaks_(memory) {
    submerge(request);
  }

  Regions drain() && {
    std::sort(possible_peaks_.begin(), possible_peaks_.end(), [&](FloorId a, FloorId b) {
      return std::pair(level_of(b), a) < std::pair(level_of(a), b);
    });
    if (possible_peaks_.empty()) return std::move(regions_);
    auto peak = possible_peaks_.begin();
    for (std::uint32_t level = level_of(*peak) + 1; level-- > 0;) {
      std::swap(frontier_, next_shore_);
      spread(level);
      for (; peak != possible_peaks_.end() && level_of(*peak) == level; ++peak) {
        const Area area = field_.area[*peak];
        if (regions_.of_floor[*peak] != under_water(area)) continue;
        regions_.of_floor[*peak] = regions_.area.add(area);
        frontier_.floors[frontier_.size++] = *peak;
        spread(level);
      }
    }
    return std::move(regions_);
  }

 private:
  // Dry floors of one level that have yet to reach their neighbours.
  struct Frontier {
    Array<FloorId> floors;  // has room for all
    std::size_t size = 0;
  };

  // One mark for each area type, so that one comparison tells whether a region may take a floor.
  static RegionId under_water(Area area) {
    return RegionId(RegionId::none - static_cast<std::uint32_t>(area));
  }

  [[nodiscard]] std::uint32_t level_of(FloorId floor) const { return distance_[floor] / 2; }

  void submerge(const RegionsRequest& request) {
    regions::for_each_core_floor(request, [&](FloorId floor) {
      const RegionId mark = under_water(field_.area[floor]);
      const std::uint32_t level = level_of(floor);
      regions_.of_floor[floor] = mark;
      // An earlier floor that is at least as high would reach this one.
      const auto is_reached_from = [&](Side side) {
        const FloorId other = field_.neighbours[floor][side];
        return level_of(other) >= level && regions_.of_floor[other] == mark;
      };
      if (!is_reached_from(low_x) && !is_reached_from(low_z)) possible_peaks_.push_back(floor);
    });
    std::erase_if(possible_peaks_, [&](FloorId floor) {
      const auto is_below = [&](FloorId other) {
        return level_of(other) > level_of(floor) &&
               regions_.of_floor[other] == regions_.of_floor[floor];
      };
      return is_below(field_.neighbours[floor][high_x]) ||
             is_below(field_.neighbours[floor][high_z]);
    });
  }

  // Empties the frontier, first in, first out. What it reaches is on this level or on the next.
  void spread(std::uint32_t level) {
    RegionId* const region_of = regions_.of_floor.data();
    FloorId* back = frontier_.floors.data() + std::exchange(frontier_.size, 0);
    FloorId* next_back = next_shore_.floors.data() + next_shore_.size;
    for (const FloorId* front = frontier_.floors.data(); front != back; ++front) {
      const FloorId floor = *front;
      const RegionId region = region_of[floor.value];
      const RegionId mark = under_water(regions_.area[region]);
      const auto reach = [&](FloorId next) {
        if (region_of[next.value] != mark) return;
        region_of[next.value] = region;
        if (level_of(next) < level) {
          *next_back++ = next;
        } else {
          *back++ = next;
        }
      };
      const auto& beside = field_.neighbours[floor];
      reach(beside[low_x]);
      reach(beside[high_z]);
      reach(beside[high_x]);
      reach(beside[low_z]);
    }
    next_shore_.size = next_back - next_shore_.floors.data();
  }

  const OpenField& field_;
  const chamfer::BorderDistance& distance_;
  Regions regions_;
  Frontier frontier_;
  Frontier next_shore_;
  Array<FloorId> possible_peaks_;
};

class Watershed final : public RegionBuilder {
 public:
  static PluginInfo describe() {
    return {.name = "watershed",
            .summary =
                "Floods the distance to the walls from its peaks, so that borders fall on narrow "
                "places",
            .citation = "Haumont, Debeir and Sillion, Volumetric Cell-and-Portal Generation, 2003",
            .parameters = {regions::merge_area_parameter()}};
  }

  explicit Watershed(const Parameters& parameters)
      : merge_area_(static_cast<std::uint32_t>(parameters.integer("merge_area"))) {}

  Regions build(const RegionsRequest& request, Context& context) const override {
    Memory* memory = context.scratch();
    const auto distance = chamfer::distance_to_border(request.field, memory);
    Regions regions = Flood(request, distance, memory).drain();
    context.count("peaks", regions.ids().size());
    regions::absorb_small_regions(request.field, merge_area_, regions, memory);
    regions::split_overlapping_regions(request, regions, memory);
    return regions;
  }

 private:
  std::uint32_t merge_area_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Watershed)
