#pragma once

#include <span>

#include "convex_parts.hpp"

namespace navkiln::walls {

inline constexpr int lattice = 1024;  // points along a cell's side

// Counts from a cell's least corner.
struct LatticePoint {
  std::int16_t x = 0;
  std::int16_t z = 0;

  bool operator==(const LatticePoint&) const = default;
};

// A stretch of a cell's side, by the coordinate that changes along it.
struct Opening {
  std::int16_t low = lattice;
  std::int16_t high = 0;

  [[nodiscard]] bool is_open() const { return low < high; }
};

// The side along which an edge runs, or 4 if it crosses the cell.
inline std::size_t side_of(LatticePoint from, LatticePoint to) {
  if (from.x == to.x && from.x % lattice == 0) return from.x == 0 ? low_x : high_x;
  if (from.z == to.z && from.z % lattice == 0) return from.z == 0 ? low_z : high_z;
  return all_sides.size();
}

inline std::int16_t along(std::size_t side, LatticePoint point) {
  return side % 2 == 0 ? point.z : point.x;
}

// The free part of each floor's cell, on the lattice: one simple ring, which meets each side of the
// cell in one stretch at most. Two parts join where both reach their side, so whatever the
// barriers were, the parts add up to valid outlines.
class FreeParts {
 public:
  FreeParts(const OpenField& field, const ConvexParts& convex, double radius, Memory* memory);

  [[nodiscard]] bool is_whole(FloorId floor) const { return part_of_[floor] == 0; }
  [[nodiscard]] std::span<const FloorId> cut_floors() const { return cut_floors_; }

  // Counter-clockwise. Empty if nothing is free.
  [[nodiscard]] std::span<const LatticePoint> ring(FloorId floor) const {
    return points_[parts_[part_of_[floor]].ring];
  }

  // What the parts of two linked floors share of the side between them.
  [[nodiscard]] Opening portal(FloorId floor, Side side, FloorId beyond) const {
    const Opening here = parts_[part_of_[floor]].openings[side];
    const Opening there = parts_[part_of_[beyond]].openings[opposite_side(side)];
    return {std::max(here.low, there.low), std::min(here.high, there.high)};
  }

  // Without one, a floor has no part, or only a speck.
  [[nodiscard]] bool has_a_portal(FloorId floor, const OpenField& field) const {
    return !ring(floor).empty() && std::ranges::any_of(all_sides, [&](Side side) {
      const FloorId beyond = field.neighbours[floor][side];
      return beyond != no_floor && portal(floor, side, beyond).is_open();
    });
  }

 private:
  struct Part {
    IdRange<CornerId> ring;
    std::array<Opening, 4> openings;
  };

  void add(std::span<const LatticePoint> ring);

  Table<FloorId, std::uint32_t> part_of_;  // 0 is the whole cell, and 1 is nothing
  Array<Part> parts_;
  Table<CornerId, LatticePoint> points_;
  Array<FloorId> cut_floors_;
};

}  // namespace navkiln::walls
