#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <navkiln/area.hpp>
#include <navkiln/id.hpp>
#include <navkiln/tile.hpp>

namespace navkiln {

using FloorId = Id<struct FloorTag>;

// Floor 0 is a blocked placeholder to which every missing link leads, so that a loop can read a
// neighbour's value without a branch.
inline constexpr FloorId no_floor{0};

struct Cell {
  std::uint16_t x = 0;  // tile coordinates
  std::uint16_t z = 0;
};

// Where one agent can stand in a tile: one floor for each span top that the filters left. Floors
// are numbered column by column, rising. Links go both ways, and never lead to a blocked floor.
struct OpenField {
  Array<FloorId> first;  // per column, and one more for the end
  Table<FloorId, Cell> cell;
  Table<FloorId, std::int32_t> height;
  Table<FloorId, std::int32_t> ceiling;
  Table<FloorId, Area> area;
  Table<FloorId, std::array<FloorId, 4>> neighbours;  // by `Side`

  explicit OpenField(Memory* memory)
      : first(memory),
        cell(memory),
        height(memory),
        ceiling(memory),
        area(memory),
        neighbours(memory) {}

  // The length of a table that is indexed by floor.
  [[nodiscard]] std::size_t size() const { return cell.size(); }
  [[nodiscard]] IdRange<FloorId> floors() const { return {FloorId(1), cell.next_id()}; }
  [[nodiscard]] IdRange<FloorId> column(std::size_t index) const {
    return {first[index], first[index + 1]};
  }
  [[nodiscard]] bool walkable(FloorId floor) const { return area[floor] != Area::blocked; }

  [[nodiscard]] bool lacks_a_link(FloorId floor) const {
    // Only `no_floor`, which is 0, has the top bit set once 1 is taken away.
    constexpr std::uint64_t ones = 0x1'0000'0001;
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(neighbours[floor]);
    return (((low - ones) | (high - ones)) & ones << 31) != 0;
  }

  // The floors that links join round one of `floor`'s corners. Entry `i` is the one whose own
  // corner `i` that is, or `no_floor`. Links never lead round a corner to another storey.
  [[nodiscard]] std::array<FloorId, 4> fan(FloorId floor, Side corner) const {
    std::array<FloorId, 4> floors{no_floor, no_floor, no_floor, no_floor};
    floors[corner] = floor;
    for (Side at = corner; previous_side(at) != corner; at = previous_side(at)) {
      floors[previous_side(at)] = neighbours[floors[at]][at];
    }
    for (Side at = corner; floors[next_side(at)] == no_floor && floors[at] != no_floor;
         at = next_side(at)) {
      floors[next_side(at)] = neighbours[floors[at]][previous_side(at)];
    }
    return floors;
  }

  // Takes a floor out of the walkable surface. It keeps its number and its height.
  void block(FloorId floor) {
    area[floor] = Area::blocked;
    for (const Side side : all_sides) {
      neighbours[neighbours[floor][side]][opposite_side(side)] = no_floor;
      neighbours[floor][side] = no_floor;
    }
  }
};

}  // namespace navkiln
