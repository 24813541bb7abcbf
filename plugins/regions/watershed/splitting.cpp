#include <algorithm>
#include <deque>

#include "region_tools.hpp"

namespace navkiln::regions {
namespace {

// Whether the floor's region has another floor in its column, or an unlinked one in the next.
inline bool overlaps_own_region(const RegionsRequest& request, const Regions& regions,
                                FloorId floor) {
  const OpenField& field = request.field;
  const RegionId region = regions.of_floor[floor];
  const std::size_t column = request.tile.column(field.cell[floor].x, field.cell[floor].z);
  const auto holds_region = [&](FloorId first, FloorId last) {
    for (; first != last; ++first.value) {
      if (regions.of_floor[first] == region) return true;
    }
    return false;
  };
  const FloorId* const first = field.first.data() + column;
  const auto holds_unlinked = [&](Side side, int ahead) {
    return regions.of_floor[field.neighbours[floor][side]] != region &&
           holds_region(first[ahead], first[ahead + 1]);
  };
  return holds_region(floor + 1, first[1]) || holds_unlinked(high_x, 1) ||
         holds_unlinked(high_z, request.tile.width);
}

// Grows flat regions out of overlapping ones.
class Regrower {
 public:
  Regrower(const RegionsRequest& request, Regions& regions, Memory* memory)
      : tile_(request.tile),
        field_(request.field),
        regions_(regions),
        claim_(tile_.column_count(), memory),
        regrown_(field_.size(), 0, memory) {}

  [[nodiscard]] bool is_regrown(FloorId floor) const { return regrown_[floor] != 0; }

  // Moves to `piece` all of the seed's region that it can reach without meeting itself. It spreads
  // over level ground before it takes a step, so that a piece tends to be one storey.
  void grow(FloorId seed, RegionId piece) {
    const RegionId old = regions_.of_floor[seed];
    const auto is_free = [&](FloorId floor) {
      return regions_.of_floor[floor] == old && !is_regrown(floor);
    };
    for (queue_.assign(1, seed); !queue_.empty();) {
      const FloorId floor = queue_.front();
      queue_.pop_front();
      if (!is_free(floor) || !fits(floor, piece)) continue;
      take(floor, piece);
      for (const FloorId next : field_.neighbours[floor]) {
        if (!is_free(next)) continue;
        if (field_.height[next] == field_.height[floor]) {
          queue_.push_front(next);
        } else {
          queue_.push_back(next);
        }
      }
    }
  }

 private:
  struct Claim {
    RegionId piece;
    FloorId floor;
  };

  [[nodiscard]] bool fits(FloorId floor, RegionId piece) const {
    const Cell cell = field_.cell[floor];
    if (claim_[tile_.column(cell.x, cell.z)].piece == piece) return false;
    return std::all_of(all_sides.begin(), all_sides.end(), [&](Side side) {
      const Claim& beside = claim_[tile_.column(cell.x + side_dx[side], cell.z + side_dz[side])];
      return beside.piece != piece || beside.floor == field_.neighbours[floor][side];
    });
  }

  void take(FloorId floor, RegionId piece) {
    claim_[tile_.column(field_.cell[floor].x, field_.cell[floor].z)] = {piece, floor};
    regions_.of_floor[floor] = piece;
    regrown_[floor] = 1;
  }

  const Tile& tile_;
  const OpenField& field_;
  Regions& regions_;
  Array<Claim> claim_;  // per column, by the newest piece that entered it
  Table<FloorId, std::uint8_t> regrown_;
  std::deque<FloorId> queue_;
};

enum class State : std::uint8_t { stays, regrow, id_reused };

void regrow(const RegionsRequest& request, Table<RegionId, State>& state, Regions& regions,
            Memory* memory) {
  Regrower regrower(request, regions, memory);
  for (const FloorId floor : request.field.floors()) {
    const RegionId old = regions.of_floor[floor];
    if (regrower.is_regrown(floor) || state[old] == State::stays) continue;
    const Area area = regions.area[old];
    regrower.grow(floor, state[old] == State::id_reused ? regions.area.add(area) : old);
    state[old] = State::id_reused;
  }
}

}  // namespace

void split_into_layers(const RegionsRequest& request, Regions& regions, Memory* memory) {
  Table<RegionId, State> state(regions.area.size(), State::regrow, memory);
  state[no_region] = State::stays;
  regrow(request, state, regions, memory);
}

void split_overlapping_regions(const RegionsRequest& request, Regions& regions, Memory* memory) {
  Table<RegionId, State> state(regions.area.size(), State::stays, memory);
  bool any = false;
  const OpenField& field = request.field;
  for_each_core_floor(request, [&](FloorId floor) {
    const RegionId region = regions.of_floor[floor];
    const auto& beside = field.neighbours[floor];
    // Most floors are the top ones of their columns, and well inside their regions.
    if (regions.of_floor[beside[high_x]] == region && regions.of_floor[beside[high_z]] == region &&
        beside[high_x] == floor + 1)
      return;
    if (state[region] == State::stays && overlaps_own_region(request, regions, floor)) {
      state[region] = State::regrow;
      any = true;
    }
  });
  if (any) regrow(request, state, regions, memory);
}

}  // namespace navkiln::regions
