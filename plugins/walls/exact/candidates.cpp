#include "candidates.hpp"

#include <numeric>

namespace navkiln::walls {
namespace {

Lanes strip_of(Lanes x, Lanes z) {
  const Lanes run_x = Lanes{x[1], x[2], x[0], x[0]} - x;
  const Lanes run_z = Lanes{z[1], z[2], z[0], z[0]} - z;
  const Lanes lengths = run_x * run_x + run_z * run_z;
  const int longer = lengths[1] > lengths[0] ? 1 : 0;
  const int longest = lengths[2] > lengths[longer] ? 2 : longer;
  const float per_length = 1 / std::sqrt(lengths[longest] + 1e-30F);
  const float normal_x = run_z[longest] * per_length;
  const float normal_z = -run_x[longest] * per_length;
  const Lanes offsets = x * normal_x + z * normal_z;
  const auto [low, high] = std::minmax({offsets[0], offsets[1], offsets[2]});
  // Floats blur the edge of a triangle that reaches far beyond the tile.
  const float rounding = 1e-6F * lengths[longest] * per_length;
  return Lanes{normal_x, normal_z, (low + high) / 2, (high - low) / 2 + rounding};
}

// Ranks are linear in the corners, so a move by whole cells changes all alike.
constexpr std::uint32_t ranks_in_cell = 1024;
constexpr std::array<std::uint32_t, 3> per_x{0x9E3779B1, 0x27D4EB2F, 0xFD7046C5};
constexpr std::array<std::uint32_t, 3> per_y{0x85EBCA77, 0x165667B1, 0xB55A4F09};
constexpr std::array<std::uint32_t, 3> per_z{0xC2B2AE3D, 0xD3A2646D, 0x7FEB352D};

std::uint32_t rank_of(const std::array<Vec3, 3>& triangle) {
  const auto bits = [](double value) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value * ranks_in_cell + 0x1p40));
  };
  std::uint32_t rank = 0;
  for (std::size_t i = 0; i < triangle.size(); ++i) {
    const auto [x, y, z] = triangle[i];
    rank += bits(x) * per_x[i] + bits(y) * per_y[i] + bits(z) * per_z[i];
  }
  return rank;
}

}  // namespace

std::uint32_t rank_of(Cell cell) {
  return ranks_in_cell *
         (cell.x * (per_x[0] + per_x[1] + per_x[2]) + cell.z * (per_z[0] + per_z[1] + per_z[2]));
}

Candidates::Candidates(const FloorGroups& groups, const Body& body, std::size_t expected,
                       Memory* memory)
    : groups_(groups),
      reach_(body.reach()),
      candidates_(memory),
      pairs_(memory),
      first_(memory),
      sorted_(memory) {
  candidates_.reserve(expected);
}

bool Candidates::add(Candidate::Kind kind, std::size_t index, const std::array<Vec3, 3>& triangle,
                     const Box& box, double radius) {
  const auto number = static_cast<std::uint32_t>(candidates_.size());
  if (pairs_.size() <= pair_count_ + groups_.size())
    pairs_.resize(2 * (pair_count_ + groups_.size()) + 1);
  Pair* const first = pairs_.data() + pair_count_;
  Pair* pair = first;
  groups_.for_each_near(triangle, box, reach_ + radius, [&](GroupId group, bool is_near) {
    *pair = {group, number};
    pair += is_near ? 1 : 0;
  });
  if (pair == first) return false;
  pair_count_ += static_cast<std::size_t>(pair - first);

  const auto& [a, b, c] = triangle;
  const Lanes x = lanes_of(a.x, b.x, c.x, c.x);
  const Lanes z = lanes_of(a.z, b.z, c.z, c.z);
  const auto grown = static_cast<float>(radius);
  candidates_.push_back({.box = box.widened(grown),
                         .strip = strip_of(x, z) + Lanes{0, 0, 0, grown},
                         .x = x,
                         .z = z,
                         .radius = grown,
                         .rank = rank_of(triangle) + static_cast<std::uint32_t>(kind),
                         .index = static_cast<std::uint32_t>(index),
                         .kind = kind});
  return true;
}

Array<GroupId> Candidates::sort() {
  Memory* memory = pairs_.get_allocator().resource();
  const auto pairs = std::span(pairs_).first(pair_count_);
  Table<GroupId, std::uint8_t> has_gained(groups_.size(), 0, memory);
  for (const Pair& pair : pairs.subspan(sorted_.size())) has_gained[pair.group] = 1;
  Array<GroupId> gainers(memory);
  for (const GroupId group : has_gained.ids()) {
    if (has_gained[group] != 0) gainers.push_back(group);
  }
  if (gainers.empty() && !first_.empty()) return gainers;

  first_.assign(groups_.size() + 1, 0);
  for (const Pair& pair : pairs) ++first_[pair.group];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  sorted_.resize(pairs.size());
  for (const Pair& pair : pairs) sorted_[--first_[pair.group]] = pair.candidate;
  return gainers;
}

}  // namespace navkiln::walls
