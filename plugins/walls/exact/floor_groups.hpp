#pragma once

#include <navkiln/stages/wall_fitter.hpp>

#include "body.hpp"
#include "box.hpp"
#include "squares.hpp"

namespace navkiln::walls {

using GroupId = Id<struct GroupTag>;

// A tile's floors in small groups, each in one square and at about one height. For a body that
// spans cells, the floors on the rim are in none.
class FloorGroups {
 public:
  // The heights at which there are floors near a place, as the bits of a word. With them, the
  // triangles that are far from any floor are turned away in a few instructions.
  struct Heights {
    std::uint64_t any = 0;
    std::uint64_t rim = 0;    // floors that lack a link, or have a low ceiling
    std::uint64_t steep = 0;  // floors on steep faces

    void add(const Heights& other) {
      any |= other.any;
      rim |= other.rim;
      steep |= other.steep;
    }
  };

  FloorGroups(const TrimRequest& request, const Body& body, Memory* memory);

  [[nodiscard]] std::size_t size() const { return first_floor_.size(); }

  [[nodiscard]] FloorId first(GroupId group) const { return first_floor_[group]; }
  [[nodiscard]] FloorId after(FloorId floor) const { return next_[floor]; }  // or `no_floor`

  // The floors that lack a link.
  [[nodiscard]] std::span<const FloorId> rim() const { return rim_; }

  [[nodiscard]] bool has_rim() const { return has_rim_; }  // in its groups

  // None for a floor that was left out.
  [[nodiscard]] GroupId group_of(FloorId floor) const;

  // How the top face of a floor's span lies.
  [[nodiscard]] Lie lie(FloorId floor) const { return lies_[floor]; }

  // The lowest that the feet may be on a floor. Something steep may lie on the ground there.
  [[nodiscard]] std::int32_t foot(FloorId floor) const {
    return field_.height[floor] - (lies_[floor] == Lie::tread ? 0 : link_rise_);
  }

  // Calls `visit(group, is_near)` for at least the groups that may have a floor's centre within
  // `reach` of a triangle, between the heights of its box. The flag spares the caller a
  // mispredicted branch.
  template <class Visit>
  void for_each_near(const std::array<Vec3, 3>& triangle, const Box& box, double reach,
                     Visit visit) const {
    const Box near = box.widened(static_cast<float>(reach));
    const Box* const boxes = boxes_.data();
    squares_.for_each_row(triangle, box, reach - 0.5, [&](std::size_t first, std::size_t last) {
      for (const GroupId id : IdRange<GroupId>{first_group_[first], first_group_[last]}) {
        visit(id, boxes[id.value].touches(near));
      }
    });
  }

  // Of the floors within two radii of a box, and some more.
  [[nodiscard]] Heights heights_near(const Box& box) const {
    Heights all;
    squares_.for_each_row(box, [&](std::size_t first, std::size_t last) {
      for (; first < last; ++first) all.add(heights_[first]);
    });
    return all;
  }

  // The bits that floors between two heights have. Far-apart heights share them.
  [[nodiscard]] std::uint64_t bits(double low, double high) const;

 private:
  struct Gathering;

  [[nodiscard]] std::size_t square_of(Cell cell) const {
    return (cell.z >> side_shift_) * static_cast<std::size_t>(squares_.columns()) +
           (cell.x >> side_shift_);
  }
  void find_lies(const TrimRequest& request, const Body& body);
  void gather(const Body& body, Gathering& gathering);
  void lay_out(const Gathering& gathering);
  void spread_heights(Memory* memory);

  const OpenField& field_;
  std::int32_t link_rise_;
  bool has_rim_;
  int side_shift_;    // from cells to squares
  int height_shift_;  // from height steps to bits
  Squares squares_;
  Array<Heights> heights_;
  Array<GroupId> first_group_;  // per square, and one more for the end
  Table<GroupId, Box> boxes_;   // round the floors' centres
  Table<GroupId, FloorId> first_floor_;
  Table<FloorId, FloorId> next_;
  Table<FloorId, Lie> lies_;
  Array<FloorId> rim_;
};

}  // namespace navkiln::walls
