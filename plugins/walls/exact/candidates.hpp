#pragma once

#include "floor_groups.hpp"

namespace navkiln::walls {

// Something that may be a barrier to some floors. Finding out is dear, and most are hidden behind a
// nearer one, so it is put off until a floor needs to know.
struct Candidate {
  enum class Kind : std::uint8_t { face, edge, segment };

  // Round it seen from above, and round the heights of the floors that it concerns.
  Box box;

  // The normal and offset of a line along its longest edge, and how far it reaches to either side.
  Lanes strip{};

  // The floors that it concerns lie between two parallel planes: their gradient along X and Z, and
  // their heights at the tile's corner. It keeps a ramp from being tried on each of its own floors.
  Lanes slab{0, 0, -INFINITY, INFINITY};

  // Seen from above, it is within `radius` of this triangle, whose last corner comes twice.
  Lanes x{};
  Lanes z{};
  float radius = 0;

  // Less a floor's `rank_of`, it breaks ties whatever the tile and the order of the triangles.
  std::uint32_t rank = 0;
  std::uint32_t index = 0;  // among those of its kind
  Kind kind = Kind::face;
};

std::uint32_t rank_of(Cell cell);

// The candidates that are near each group of floors.
class Candidates {
 public:
  Candidates(const FloorGroups& groups, const Body& body, std::size_t expected, Memory* memory);

  // Two equal corners make the triangle a segment. `box` is round it, with the heights of the
  // floors that it concerns. Returns whether any group is near.
  bool add(Candidate::Kind kind, std::size_t index, const std::array<Vec3, 3>& triangle,
           const Box& box, double radius = 0);

  void set_slab_of_last(Lanes slab) { candidates_.back().slab = slab; }

  // Sorts all by group, and lists the groups that have gained one since the last time.
  Array<GroupId> sort();

  [[nodiscard]] std::span<const std::uint32_t> near(GroupId group) const {
    return {sorted_.data() + first_[group], sorted_.data() + first_[group + 1]};
  }
  [[nodiscard]] const Candidate& operator[](std::uint32_t number) const {
    return candidates_[number];
  }

 private:
  struct Pair {
    GroupId group;
    std::uint32_t candidate = 0;
  };

  const FloorGroups& groups_;
  double reach_;
  Array<Candidate> candidates_;
  Array<Pair> pairs_;  // has room for more than `pair_count_`
  std::size_t pair_count_ = 0;
  Table<GroupId, std::uint32_t> first_;  // and one more for the end
  Array<std::uint32_t> sorted_;
};

}  // namespace navkiln::walls
