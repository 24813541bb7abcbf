#include "split_regions.hpp"

#include <utility>

namespace navkiln::walls {
namespace {

class Splitter {
 public:
  Splitter(const OpenField& field, const Regions& regions, const FreeParts& parts)
      : field_(field), region_of_(regions.of_floor), parts_(parts) {}

  // The floor of the same region that a portal on that side leads to, or `no_floor`.
  [[nodiscard]] FloorId through(FloorId floor, Side side) const {
    const FloorId beyond = field_.neighbours[floor][side];
    const bool leads =
        region_of_[beyond] == region_of_[floor] && parts_.portal(floor, side, beyond).is_open();
    return leads ? beyond : no_floor;
  }

  // Whether a link within the region is shut, with no way round it through the next two cells.
  [[nodiscard]] bool may_split_at(FloorId floor) const {
    return std::ranges::any_of(all_sides, [&](Side side) {
      const FloorId beyond = field_.neighbours[floor][side];
      const auto goes_round = [&](Side aside) {
        return through(through(through(floor, aside), side), opposite_side(aside)) == beyond;
      };
      return region_of_[beyond] == region_of_[floor] && through(floor, side) == no_floor &&
             !goes_round(next_side(side)) && !goes_round(previous_side(side));
    });
  }

 private:
  const OpenField& field_;
  const Table<FloorId, RegionId>& region_of_;
  const FreeParts& parts_;
};

}  // namespace

std::optional<Regions> split_regions(const OpenField& field, const Regions& regions,
                                     const FreeParts& parts, Memory* memory) {
  enum class State : std::uint8_t { whole, doubtful, id_taken };
  const Splitter splitter(field, regions, parts);
  Table<RegionId, State> states(regions.area.size(), State::whole, memory);
  for (const FloorId floor : parts.cut_floors()) {
    const RegionId region = regions.of_floor[floor];
    if (region != no_region && splitter.may_split_at(floor)) states[region] = State::doubtful;
  }
  if (std::ranges::count(states, State::doubtful) == 0) return {};

  Regions split(field, memory);
  split.area = regions.area;
  split.of_floor = regions.of_floor;

  Table<FloorId, std::uint8_t> reached(field.size(), 0, memory);
  reached[no_floor] = 1;
  Array<FloorId> open(memory);
  for (const FloorId seed : field.floors()) {
    const RegionId old = regions.of_floor[seed];
    if (states[old] == State::whole || reached[seed] != 0) continue;
    const RegionId region =
        states[old] == State::id_taken ? split.area.add(regions.area[old]) : old;
    states[old] = State::id_taken;
    reached[seed] = 1;
    for (open.push_back(seed); !open.empty();) {
      const FloorId floor = open.back();
      open.pop_back();
      split.of_floor[floor] = region;
      for (const Side side : all_sides) {
        const FloorId next = splitter.through(floor, side);
        if (std::exchange(reached[next], 1) == 0) open.push_back(next);
      }
    }
  }
  return split;
}

}  // namespace navkiln::walls
