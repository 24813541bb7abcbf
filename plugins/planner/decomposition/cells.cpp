#include "cells.hpp"

#include <algorithm>
#include <navkiln/error.hpp>
#include <stdexcept>
#include <utility>

#include "ground.hpp"

namespace navkiln::decomposition {

IdRange<CellId> Cells::add(const MeshQueries& queries, const Boundary& boundary,
                           ratio_split::SplitRules rules) try {
  const Ground ground(queries);
  const auto find_walkable = [&](CornerId from, std::span<const CornerId> targets) {
    const auto found = std::find_if(targets.begin(), targets.end(), [&](CornerId to) {
      return ground.walk(boundary.point(from), boundary.point(to));
    });
    return found == targets.end() ? 0 : static_cast<std::size_t>(found - targets.begin());
  };
  const ratio_split::ConvexCells split = ratio_split::ratio_split(
      boundary.rings, find_walkable, rules, std::pmr::get_default_resource());

  const CellId first = ids().last;
  Table<SideId, CellId> owners;
  Table<SideId, DoorId> door_of;
  DoorId door = next_door();
  for (std::uint32_t i = 0; i < split.cells.size(); ++i) {
    for (const auto& [corner, twin] : split.sides[split.cells[i]]) {
      const bool is_door = twin.valid() || boundary.stretches[corner].door != nullptr;
      owners.add(first + i);
      door_of.add(is_door ? std::exchange(door, door + 1) : DoorId());
    }
  }

  for (const IdRange<SideId> sides : split.cells) {
    Cell cell{.sides = {.first = sides_.next_id()}, .doors = {.first = next_door()}};
    for (const SideId side : sides) {
      const auto& [corner, twin] = split.sides[side];
      const Boundary::Stretch& stretch = boundary.stretches[corner];
      const MeshPoint start = boundary.point(corner);
      sides_.add({start, twin.valid() ? CornerId() : stretch.wall, door_of[side]});
      if (twin.valid()) {
        const MeshPoint end = boundary.point(split.sides[twin].corner);
        doors_.push_back({start.position, end.position, ground.middle_of(start, end), owners[twin],
                          door_of[twin]});
      } else if (stretch.door != nullptr) {
        doors_.push_back(*stretch.door);
      }
    }
    cell.sides.last = sides_.next_id();
    cell.doors.last = next_door();
    cells_.push_back(cell);
  }
  return {first, ids().last};
} catch (const std::invalid_argument&) {
  throw Error("planner/decomposition: the mesh's walls cross each other on one storey",
              "bake the mesh again with --check, or choose another planner");
}

}  // namespace navkiln::decomposition
