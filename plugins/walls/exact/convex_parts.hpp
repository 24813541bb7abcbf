#pragma once

#include <span>

#include "nearest_first.hpp"

namespace navkiln::walls {

// A corner of a cell's free part, and the edge from it to the next.
struct PartCorner {
  kit::Vec2 point;
  std::uint32_t line = 0;  // a `Side` of the cell, or from 4 up a tangent

  [[nodiscard]] bool is_on_side() const { return line < all_sides.size(); }
};

// The free part of each floor's cell, with the margin round each barrier taken as one tangent
// (Deits and Tedrake, IRIS, 2014). So the part is convex, and is never nearer than the clearance.
// With a radius of two cells, a tangent that faces the centre is at most 6% of that from the arc.
class ConvexParts {
 public:
  ConvexParts(const TrimRequest& request, const Body& body, const FloorGroups& groups,
              Barriers& barriers, Memory* memory);

  // The floors that are not whole.
  [[nodiscard]] std::span<const FloorId> cut_floors() const { return cut_floors_; }

  // Counter-clockwise. Empty if nothing is free.
  [[nodiscard]] std::span<const PartCorner> of(FloorId floor) const {
    return corners_[rings_[ring_of_[floor]]];
  }
  [[nodiscard]] const Tangent& tangent(const PartCorner& corner) const {
    return tangents_[corner.line];
  }

 private:
  static constexpr std::uint32_t whole = 0;
  static constexpr std::uint32_t nothing = 1;
  static constexpr std::uint32_t unreached = 2;  // and so nothing either

  // Returns the floors whose missing links no barrier explains.
  Array<FloorId> cut_rim(const Tile& tile, const FloorGroups& groups, NearestFirst& barriers,
                         Memory* memory);
  [[nodiscard]] bool reaches(FloorId floor, Side side) const;

  // These two return the distance to the nearest barrier.
  double cut(FloorId floor, NearestFirst& barriers);
  double clip_all(FloorId floor, NearestFirst& barriers, const std::optional<kit::Vec2>& pinch);

  [[nodiscard]] bool reaches_unlinked_floor(const Tile& tile, FloorId floor) const;
  void clip(const Tangent& tangent);
  void set_ring(FloorId floor, std::uint32_t ring);

  const OpenField& field_;
  double clearance_;
  double window_;  // the heights of one storey
  Table<FloorId, std::uint32_t> ring_of_;
  Array<IdRange<CornerId>> rings_;
  Table<CornerId, PartCorner> corners_;
  Array<Tangent> tangents_;
  Array<FloorId> cut_floors_;

  Array<PartCorner> ring_;
  Array<PartCorner> spare_;
};

}  // namespace navkiln::walls
