#pragma once

#include <navkiln/stages/wall_fitter.hpp>

#include "body.hpp"
#include "squares.hpp"

namespace navkiln::walls {

inline bool lacks_a_link(const OpenField& field, FloorId floor) {
  const auto& beside = field.neighbours[floor];
  return std::min({beside[0].value, beside[1].value, beside[2].value, beside[3].value}) == 0;
}

using GroupId = Id<struct GroupTag>;

// A tile's floors in small groups, each in one square and at about one height. A floor on a ledge
// that is plainly too narrow is in none.
class FloorGroups {
 public:
  struct Group {
    std::int32_t low = 0;  // of its floors
    std::int32_t high = 0;
    Cell least;
    Cell most;
    FloorId first;
    GroupId next;  // in the same square
  };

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

  [[nodiscard]] const Table<GroupId, Group>& all() const { return groups_; }
  [[nodiscard]] FloorId after(FloorId floor) const { return next_[floor]; }  // or `no_floor`
  [[nodiscard]] std::span<const FloorId> too_narrow() const { return too_narrow_; }
  [[nodiscard]] std::span<const FloorId> rim() const { return rim_; }  // the others that lack a link

  // How the top face of a floor's span lies.
  [[nodiscard]] Lie lie(FloorId floor) const { return lies_[floor]; }

  // Visits the groups that may have a floor's centre within `reach` of a triangle, between two
  // heights.
  template <class Visit>
  void for_each_near(const std::array<Vec3, 3>& triangle, const Bounds& box, double reach,
                     double low, double high, Visit visit) const {
    const double margin = reach - 0.5;
    const Bounds near{{box.low.x - margin - 1, low, box.low.z - margin - 1},
                      {box.high.x + margin, high, box.high.z + margin}};
    squares_.for_each_row(triangle, box, margin, [&](std::size_t first, std::size_t last) {
      for (; first < last; ++first) {
        for (GroupId id = first_group_[first]; id.valid(); id = groups_[id].next) {
          const Group& group = groups_[id];
          if (std::max({low - group.high, group.low - high, near.low.x - group.most.x,
                        near.low.z - group.most.z, group.least.x - near.high.x,
                        group.least.z - near.high.z}) <= 0) {
            visit(id);
          }
        }
      }
    });
  }

  // Of the floors within two radii of a box, and some more.
  [[nodiscard]] Heights heights_near(const Bounds& box) const;

  // The bits that floors between two heights have. Far-apart heights share them.
  [[nodiscard]] std::uint64_t bits(double low, double high) const;

 private:
  void find_lies(const TrimRequest& request, const Body& body);
  void add(const OpenField& field, FloorId floor, std::size_t square, std::int32_t spread);
  void spread_heights(Memory* memory);

  int side_shift_;    // from cells to squares
  int height_shift_;  // from height steps to bits
  Squares squares_;
  Array<Heights> heights_;
  Array<GroupId> first_group_;
  Table<GroupId, Group> groups_;
  Table<FloorId, FloorId> next_;
  Table<FloorId, Lie> lies_;
  Array<FloorId> too_narrow_;
  Array<FloorId> rim_;
};

}  // namespace navkiln::walls
