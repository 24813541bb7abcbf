#include "nearest_first.hpp"

#include <bit>
#include <cstring>

namespace navkiln::walls {
namespace {

using Lanes = float __attribute__((vector_size(16)));
constexpr std::size_t lanes = 4;
constexpr float far_away = 1e30F;

// Contacts that are as near as this to the least that any can be count as the nearest.
constexpr double tie = 1.0 / 64;

Lanes most(Lanes a, Lanes b) { return a > b ? a : b; }

// Floats that are not negative have the order of their bits.
std::uint64_t order_of(float gap_squared, std::uint32_t rank) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(gap_squared)} << 32 | rank;
}

double gap_of(std::uint64_t order) {
  return std::sqrt(std::bit_cast<float>(static_cast<std::uint32_t>(order >> 32)));
}

}  // namespace

NearestFirst::NearestFirst(const OpenField& field, const FloorGroups& groups, const Body& body,
                           Barriers& barriers, Memory* memory)
    : field_(field),
      groups_(groups),
      barriers_(barriers),
      reach_(body.reach()),
      group_(memory),
      table_(memory),
      entries_(memory),
      contacts_(memory) {}

void NearestFirst::enter(GroupId group) {
  const std::span<const std::uint32_t> near = barriers_.candidates().near(group);
  stride_ = (near.size() + lanes - 1) / lanes * lanes;
  table_.resize(std::max(table_.size(), columns * stride_));
  entries_.resize(std::max(entries_.size(), stride_ + 1));
  group_.resize(near.size());
  for (std::size_t i = 0; i < near.size(); ++i) {
    const Candidate& each = *(group_[i] = &barriers_.candidates()[near[i]]);
    // An edge comes after a wall that stands on it, which then spares its test.
    const float growth = each.radius - (each.kind == Candidate::Kind::edge ? tie / 2 : 0);
    column(low)[i] = each.low;
    column(high)[i] = each.high;
    column(least_x)[i] = std::min({each.x[0], each.x[1], each.x[2]}) - growth;
    column(most_x)[i] = std::max({each.x[0], each.x[1], each.x[2]}) + growth;
    column(least_z)[i] = std::min({each.z[0], each.z[1], each.z[2]}) - growth;
    column(most_z)[i] = std::max({each.z[0], each.z[1], each.z[2]}) + growth;
    column(normal_x)[i] = each.normal_x;
    column(normal_z)[i] = each.normal_z;
    column(offset)[i] = each.offset;
    column(thickness)[i] = each.thickness + growth - each.radius;
  }
}

// The squared distance to a candidate is at least that to its box, and to its line's strip.
void NearestFirst::find_gaps(float x, float z, float foot, float height) {
  for (std::size_t i = 0; i < stride_; i += lanes) {
    const auto load = [&](Column which) {
      Lanes values;
      std::memcpy(&values, column(which) + i, sizeof values);
      return values;
    };
    const Lanes along_x = most(most(load(least_x) - x, x - load(most_x)), Lanes{});
    const Lanes along_z = most(most(load(least_z) - z, z - load(most_z)), Lanes{});
    const Lanes aside = load(normal_x) * x + load(normal_z) * z - load(offset);
    const Lanes across = most(most(aside, -aside) - load(thickness), Lanes{});
    const Lanes squared = most(along_x * along_x + along_z * along_z, across * across);
    const Lanes found = (load(low) <= height) & (load(high) >= foot) ? squared : Lanes{} + far_away;
    std::memcpy(column(gap) + i, &found, sizeof found);
  }
}

void NearestFirst::start(FloorId floor) {
  floor_ = floor;
  floor_rank_ = rank_of_cell(field_.cell[floor].x, field_.cell[floor].z);
  const kit::Vec2 centre = centre_of(field_.cell[floor]);
  find_gaps(static_cast<float>(centre.x), static_cast<float>(centre.z),
            static_cast<float>(groups_.foot(floor)), static_cast<float>(field_.height[floor]));
  const auto within = static_cast<float>(reach_ * reach_);
  const float* const gaps = column(gap);
  Entry* entry = entries_.data();
  for (std::uint32_t i = 0; i < group_.size(); ++i) {
    entry->index = i;
    entry += gaps[i] < within ? 1 : 0;
  }
  count_ = static_cast<std::size_t>(entry - entries_.data());
  for (Entry& each : std::span(entries_).first(count_)) {
    each = {order_of(gaps[each.index], group_[each.index]->rank - floor_rank_), each.index, false};
  }
  contacts_.clear();
}

const Contact* NearestFirst::next() {
  while (count_ > 0) {
    std::size_t best = 0;
    std::uint64_t least = UINT64_MAX;
    for (std::size_t i = 0; i < count_; ++i) {
      best = entries_[i].order < least ? i : best;
      least = std::min(least, entries_[i].order);
    }
    const Entry entry = std::exchange(entries_[best], entries_[count_ - 1]);
    --count_;
    if (entry.is_contact) return &contacts_[entry.index];

    const std::size_t first = contacts_.size();
    const Candidate& candidate = *group_[entry.index];
    if (!barriers_.meet(candidate, floor_, contacts_)) column(low)[entry.index] = far_away;
    for (std::size_t i = first; i < contacts_.size(); ++i) {
      const double distance = std::max(0.0, contacts_[i].distance - contacts_[i].radius);
      if (distance >= reach_) continue;
      if (i + 1 == contacts_.size() && distance <= gap_of(entry.order) + tie) return &contacts_[i];
      if (count_ + 1 >= entries_.size()) entries_.emplace_back();
      entries_[count_++] = {
          order_of(static_cast<float>(distance * distance),
                   candidate.rank - floor_rank_ + static_cast<std::uint32_t>(i - first)),
          static_cast<std::uint32_t>(i), true};
    }
  }
  return nullptr;
}

void NearestFirst::hide_behind(const Tangent& tangent) {
  const kit::Vec2 contact = tangent.contact + centre_of(field_.cell[floor_]) - kit::Vec2{0.5, 0.5};
  const auto x = static_cast<float>(tangent.normal.x);
  const auto z = static_cast<float>(tangent.normal.z);
  const auto contact_x = static_cast<float>(contact.x);
  const auto contact_z = static_cast<float>(contact.z);
  const auto limit = static_cast<float>(tangent.radius + Tangent::rounding);
  std::size_t kept = 0;
  for (const Entry entry : std::span(entries_).first(count_)) {
    const Candidate& each = *group_[entry.is_contact ? 0 : entry.index];
    const auto ahead = [&](int i) {
      return x * (each.x[i] - contact_x) + z * (each.z[i] - contact_z);
    };
    entries_[kept] = entry;
    kept +=
        static_cast<std::size_t>(entry.is_contact) |
        static_cast<std::size_t>(std::max({ahead(0), ahead(1), ahead(2)}) + each.radius > limit);
  }
  count_ = kept;
}

}  // namespace navkiln::walls
