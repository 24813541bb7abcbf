#pragma once

#include <span>

#include "barriers.hpp"

namespace navkiln::walls {

// A tangent to a barrier's margin. Coordinates count from the cell's least corner.
struct Tangent {
  kit::Vec2 contact;
  kit::Vec2 normal;  // of unit length, towards the free side
  double clearance = 0;

  // Negative within the margin.
  [[nodiscard]] double distance_to(kit::Vec2 point) const {
    return kit::dot(normal, point - contact) - clearance;
  }
};

// A corner of a cell's free part, and the edge from it to the next.
struct PartCorner {
  kit::Vec2 point;
  std::uint32_t line = 0;  // a `Side` of the cell, or from 4 up a tangent

  [[nodiscard]] bool is_on_side() const { return line < all_sides.size(); }
};

// The free part of each floor's cell, with each barrier's margin taken as one tangent. So the part
// is convex, and is never nearer than the clearance. With a radius of two cells, a tangent is at
// most 6% of that from the arc (Deits and Tedrake, IRIS, 2014).
class ConvexParts {
 public:
  ConvexParts(const OpenField& field, const Barriers& barriers, Memory* memory);

  // The floors whose cell a tangent crosses.
  [[nodiscard]] std::span<const FloorId> cut_floors() const { return cut_floors_; }

  // Counter-clockwise. Empty if nothing is free.
  [[nodiscard]] std::span<const PartCorner> of(FloorId floor) const {
    return barriers_.is_covered(floor) ? std::span<const PartCorner>() : corners_[rings_[ring_of_[floor]]];
  }
  [[nodiscard]] const Tangent& tangent(const PartCorner& corner) const { return tangents_[corner.line]; }

 private:
  void cut(FloorId floor);
  [[nodiscard]] bool is_hidden(const Barrier& barrier, kit::Vec2 origin, std::size_t first_tangent) const;
  void clip(const Tangent& tangent);

  const Barriers& barriers_;
  Table<FloorId, std::uint32_t> ring_of_;  // 0 is the whole cell
  Array<IdRange<CornerId>> rings_;
  Table<CornerId, PartCorner> corners_;
  Array<Tangent> tangents_;
  Array<FloorId> cut_floors_;

  Array<Contact> contacts_;
  Array<PartCorner> ring_;
  Array<PartCorner> spare_;
};

}  // namespace navkiln::walls
