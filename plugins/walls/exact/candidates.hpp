#pragma once

#include "floor_groups.hpp"

namespace navkiln::walls {

// Adds a point of the lattice to a hash.
inline std::uint64_t mixed(std::uint64_t hash, Vec3 point) {
  const auto bits = [](double value) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(value * 1024));
  };
  const std::uint64_t sum =
      bits(point.x) * 0xC2B2AE3D27D4EB4F + bits(point.y) * 0x165667B19E3779F9 + bits(point.z);
  return (hash ^ hash >> 29 ^ sum) * 0x9E3779B97F4A7C15;
}

inline std::uint32_t rank_of_cell(int x, int z) {
  return static_cast<std::uint32_t>(x) * 0x9E3779B1 + static_cast<std::uint32_t>(z) * 0x85EBCA77;
}

// Something that may be a barrier to some floors. Finding out is dear, and most are hidden behind a
// nearer one, so it is put off until a floor needs to know.
struct Candidate {
  enum class Kind : std::uint8_t { face, edge, segment };

  // Seen from above, it lies within this triangle.
  std::array<float, 3> x{};
  std::array<float, 3> z{};
  float radius = 0;

  // The heights of the floors that it concerns.
  float low = 0;
  float high = 0;

  // The line of its longest edge, and how far it reaches to either side of that.
  float normal_x = 0;
  float normal_z = 0;
  float offset = 0;
  float thickness = 0;

  // Less a floor's `rank_of_cell`, it breaks ties whatever the tile and the order of the triangles.
  std::uint32_t rank = 0;
  std::uint32_t index = 0;  // among those of its kind
  Kind kind = Kind::face;
};

// The candidates that are near each group of floors.
class Candidates {
 public:
  Candidates(const FloorGroups& groups, const Body& body, std::size_t expected, Memory* memory);

  struct Extent {
    std::array<Vec3, 3> triangle;  // two equal corners make it a segment
    double low = 0;                // of the floors
    double high = 0;
    double radius = 0;
  };

  // Returns whether any group is near it.
  bool add(Candidate::Kind kind, std::size_t index, const Extent& extent);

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
