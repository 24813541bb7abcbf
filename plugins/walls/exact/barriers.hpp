#pragma once

#include <navkiln/kit/geometry/vec2.hpp>
#include <span>

#include "floor_heights.hpp"

namespace navkiln::walls {

// What the agent keeps away from, seen from above: a convex ring, a segment or a point.
struct Barrier {
  IdRange<CornerId> corners;
  double clearance = 0;
};

// A barrier whose margin covers part of a floor's cell.
struct Contact {
  Barrier barrier;
  kit::Vec2 point;  // its nearest to the cell's centre
  double distance = 0;
  std::uint32_t next = 0;  // of the same floor. The first contact ends every list
};

// The barriers of each floor of a tile.
class Barriers {
 public:
  Barriers(const Tile& tile, const OpenField& field, const Body& body, Memory* memory);

  Barrier add(std::span<const Vec3> ring, double clearance);

  // Visits the floors between two heights that a barrier within the triangle may still matter to.
  template <class Visit>
  void for_each_floor_near(const std::array<Vec3, 3>& triangle, double clearance, double low,
                           double high, Visit visit) const {
    const auto lowest = static_cast<std::int32_t>(std::max<double>(std::ceil(low), -open_sky));
    const auto highest = static_cast<std::int32_t>(std::min<double>(std::floor(high), open_sky));
    const auto visit_row = [&](std::size_t first, std::size_t last) {
      for (const FloorId floor : IdRange<FloorId>{field_.first[first], field_.first[last]}) {
        if (field_.height[floor] >= lowest && field_.height[floor] <= highest) visit(floor);
      }
    };
    cells_.for_each_row(triangle, bounds_of(triangle), reach(clearance) - 0.5, visit_row);
  }

  // Nothing if the barrier is too far from the floor to matter.
  [[nodiscard]] bool find_contact(FloorId floor, const Barrier& barrier, Contact& contact) const;
  void apply(FloorId floor, const Contact& contact);

  // A segment that counts for all floors that are less than the body's height above or below it.
  // The floors that it passes through are then broken.
  void add_brink(Vec3 from, Vec3 to);

  void cover(FloorId floor) { flags_[floor] |= covered | explained; }

  // No point of it is free.
  [[nodiscard]] bool is_covered(FloorId floor) const { return (flags_[floor] & covered) != 0; }
  // It has all its links, or there is a barrier in a cell beside it.
  [[nodiscard]] bool is_explained(FloorId floor) const { return (flags_[floor] & explained) != 0; }
  [[nodiscard]] bool is_settled(FloorId floor) const { return is_covered(floor) && is_explained(floor); }
  [[nodiscard]] bool is_broken(FloorId floor) const { return (flags_[floor] & broken) != 0; }

  [[nodiscard]] std::span<const FloorId> touched_floors() const { return touched_; }
  [[nodiscard]] std::span<const FloorId> rim_floors() const { return rim_; }
  [[nodiscard]] std::span<const kit::Vec2> corners(const Barrier& barrier) const {
    return corners_[barrier.corners];
  }
  void list_contacts(FloorId floor, Array<Contact>& found) const;

  [[nodiscard]] kit::Vec2 centre(FloorId floor) const {
    return {field_.cell[floor].x + 0.5, field_.cell[floor].z + 0.5};
  }

 private:
  enum Flag : std::uint8_t { covered = 1, explained = 2, broken = 4 };

  // From a cell's centre to the far corners of the next cell.
  static constexpr double next_cell = 1.6;

  static double reach(double clearance) { return std::max(clearance + half_diagonal, next_cell); }

  const OpenField& field_;
  const Body& body_;
  Squares cells_;
  Table<CornerId, kit::Vec2> corners_;
  Array<Contact> contacts_;
  Table<FloorId, std::uint32_t> first_contact_;
  Table<FloorId, std::uint8_t> flags_;
  Array<FloorId> touched_;  // have a contact
  Array<FloorId> rim_;      // lack a link
};

}  // namespace navkiln::walls
