#include "candidates.hpp"

#include <navkiln/kit/geometry/vec2.hpp>
#include <numeric>

namespace navkiln::walls {
namespace {

void set_line(const std::array<Vec3, 3>& triangle, Candidate& candidate) {
  const auto& [a, b, c] = triangle;
  const std::array runs{kit::on_ground(b - a), kit::on_ground(c - b), kit::on_ground(a - c)};
  const std::array lengths{kit::dot(runs[0], runs[0]), kit::dot(runs[1], runs[1]),
                           kit::dot(runs[2], runs[2])};
  const std::size_t longer = lengths[1] > lengths[0] ? 1 : 0;
  const std::size_t longest = lengths[2] > lengths[longer] ? 2 : longer;
  const double per_length = 1 / std::sqrt(std::max(lengths[longest], 1e-30));
  const kit::Vec2 normal = kit::left_normal(runs[longest]) * per_length;
  const double half_width = turn(a, b, c) * per_length / 2;
  candidate.normal_x = static_cast<float>(normal.x);
  candidate.normal_z = static_cast<float>(normal.z);
  candidate.offset =
      static_cast<float>(kit::dot(normal, kit::on_ground(triangle[longest])) + half_width);
  candidate.thickness = static_cast<float>(std::abs(half_width)) + candidate.radius;
}

}  // namespace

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

bool Candidates::add(Candidate::Kind kind, std::size_t index, const Extent& extent) {
  const auto number = static_cast<std::uint32_t>(candidates_.size());
  if (pairs_.size() <= pair_count_ + groups_.size())
    pairs_.resize(2 * (pair_count_ + groups_.size()) + 1);
  Pair* const first = pairs_.data() + pair_count_;
  Pair* pair = first;
  groups_.for_each_near(extent.triangle, bounds_of(extent.triangle), reach_ + extent.radius,
                        extent.low, extent.high, [&](GroupId group, bool is_near) {
                          *pair = {group, number};
                          pair += is_near ? 1 : 0;
                        });
  if (pair == first) return false;
  pair_count_ += static_cast<std::size_t>(pair - first);

  Candidate& candidate =
      candidates_.emplace_back(Candidate{.radius = static_cast<float>(extent.radius),
                                         .low = static_cast<float>(extent.low),
                                         .high = static_cast<float>(extent.high),
                                         .index = static_cast<std::uint32_t>(index),
                                         .kind = kind});
  const Vec3 cell{std::floor(extent.triangle[0].x), 0, std::floor(extent.triangle[0].z)};
  auto hash = static_cast<std::uint64_t>(kind);
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 corner = extent.triangle[i];
    candidate.x[i] = static_cast<float>(corner.x);
    candidate.z[i] = static_cast<float>(corner.z);
    hash = mixed(hash, corner - cell);
  }
  candidate.rank = static_cast<std::uint32_t>(hash >> 32) +
                   rank_of_cell(static_cast<int>(cell.x), static_cast<int>(cell.z));
  set_line(extent.triangle, candidate);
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
  if (gainers.empty()) return gainers;

  first_.assign(groups_.size() + 1, 0);
  for (const Pair& pair : pairs) ++first_[pair.group];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  sorted_.resize(pairs.size());
  for (const Pair& pair : pairs) sorted_[--first_[pair.group]] = pair.candidate;
  return gainers;
}

}  // namespace navkiln::walls
