#include "nearest_first.hpp"

#include <utility>

#include <bit>

namespace navkiln::walls {
namespace {

constexpr std::size_t lanes = 4;
constexpr std::size_t blocks_in_word = 64 / lanes;
constexpr float far_away = 1e30F;

// Contacts that are as near as this to the least that any can be count as the nearest.
constexpr double tie = 1.0 / 64;

}  // namespace

NearestFirst::NearestFirst(const OpenField& field, const FloorGroups& groups, const Body& body,
                           Barriers& barriers, Memory* memory)
    : field_(field),
      groups_(groups),
      barriers_(barriers),
      reach_(body.reach()),
      margin_(static_cast<float>(body.spans_cells() ? body.clearance : reach_)),
      edges_wait_(static_cast<float>(std::pow(std::max(body.clearance - half_diagonal, 0.0), 2))),
      group_(memory),
      blocks_(memory),
      entries_(memory),
      contacts_(memory) {}

void NearestFirst::enter(GroupId group) {
  static const Candidate nothing{.box = {Lanes{} + far_away}};
  const std::span<const std::uint32_t> near = barriers_.candidates().near(group);
  group_.clear();
  for (const std::uint32_t number : near) group_.push_back(&barriers_.candidates()[number]);
  while (group_.size() % lanes != 0) group_.push_back(&nothing);

  blocks_.clear();
  for (std::size_t i = 0; i < group_.size(); i += lanes) {
    const auto& [a, b, c, d] = std::array{group_[i], group_[i + 1], group_[i + 2], group_[i + 3]};
    const auto low = kit::transposed(a->box.low, b->box.low, c->box.low, d->box.low);
    const auto high = kit::transposed(a->box.high, b->box.high, c->box.high, d->box.high);
    const auto strip = kit::transposed(a->strip, b->strip, c->strip, d->strip);
    const auto slab = kit::transposed(a->slab, b->slab, c->slab, d->slab);
    // An edge's test is dear. So it comes after a wall that stands on it, and after any face that
    // leaves nothing of the cell.
    const auto is_edge = [](const Candidate* each) {
      return each->kind == Candidate::Kind::edge ? 1 : 0;
    };
    const Lanes edges = kit::to_floats(IntLanes{is_edge(a), is_edge(b), is_edge(c), is_edge(d)});
    blocks_.push_back({low[0], low[1], low[2], high[0], high[1], high[2], strip[0], strip[1],
                       strip[2], strip[3] - edges * static_cast<float>(tie / 2), slab[0], slab[1],
                       slab[2], slab[3], edges * edges_wait_});
  }
}

// The distance to a candidate is at least that to its box, and to its strip. Those that matter are
// noted as the bits of a word, since a branch for each would be mispredicted.
void NearestFirst::start(FloorId floor) {
  floor_ = floor;
  entries_.clear();
  contacts_.clear();
  const Lanes x = Lanes{} + (field_.cell[floor].x + 0.5F);
  const Lanes z = Lanes{} + (field_.cell[floor].z + 0.5F);
  const Lanes foot = Lanes{} + static_cast<float>(groups_.foot(floor));
  const Lanes height = Lanes{} + static_cast<float>(field_.height[floor]);
  const Lanes within = Lanes{} + static_cast<float>(reach_ * reach_);
  const Lanes margin = Lanes{} + (margin_ + 0.5F);
  const std::uint32_t floor_rank = rank_of(field_.cell[floor]);
  for (std::size_t first = 0; first < blocks_.size(); first += blocks_in_word) {
    std::array<Lanes, blocks_in_word> gaps;
    std::uint64_t matter = 0;
    for (std::size_t i = 0; i < std::min(blocks_in_word, blocks_.size() - first); ++i) {
      const Block& block = blocks_[first + i];
      const Lanes along_x = most(most(block.least_x - x, x - block.most_x), Lanes{});
      const Lanes along_z = most(most(block.least_z - z, z - block.most_z), Lanes{});
      const Lanes aside = block.normal_x * x + block.normal_z * z - block.offset;
      const Lanes across = most(most(aside, -aside) - block.thickness, Lanes{});
      gaps[i] = most(most(along_x * along_x + along_z * along_z, across * across), block.soonest);
      const Lanes rise = block.gradient_x * x + block.gradient_z * z;
      const IntLanes matters = (most(block.low, block.slab_low + rise) <= height) &
                               (least(block.high, block.slab_high + rise) >= foot) &
                               (gaps[i] < within) & (most(along_x, along_z) < margin);
      matter |= std::uint64_t{kit::mask_of(matters)} << lanes * i;
    }
    for (; matter != 0; matter &= matter - 1) {
      const auto bit = static_cast<std::size_t>(std::countr_zero(matter));
      const auto index = static_cast<std::uint32_t>(lanes * first + bit);
      entries_.push_back({group_[index]->rank - floor_rank, gaps[bit / lanes][bit % lanes], index});
    }
  }
}

const Contact* NearestFirst::next() {
  while (!entries_.empty()) {
    // With the place in the low bits of each order, the least is found without a branch.
    const std::uint64_t place = std::bit_ceil(entries_.size()) - 1;
    std::uint64_t first = UINT64_MAX;
    for (std::size_t i = 0; i < entries_.size(); ++i)
      first = std::min(first, (entries_[i].order() & ~place) | i);
    const Entry entry = std::exchange(entries_[first & place], entries_.back());
    entries_.pop_back();
    if (entry.index >= group_.size()) return &contacts_[entry.index - group_.size()];
    if (const Contact* contact = meet(entry)) return contact;
  }
  return nullptr;
}

// Returns a contact that is as near as its candidate promised. The others go back into the list.
const Contact* NearestFirst::meet(Entry entry) {
  const std::size_t first = contacts_.size();
  if (!barriers_.meet(*group_[entry.index], floor_, contacts_)) {
    blocks_[entry.index / lanes].low[entry.index % lanes] = far_away;
  }
  for (std::size_t i = first; i < contacts_.size(); ++i) {
    const double distance = std::max(0.0, contacts_[i].distance - contacts_[i].radius);
    if (distance >= reach_) continue;
    if (i + 1 == contacts_.size() && distance <= std::sqrt(entry.gap_squared) + tie)
      return &contacts_[i];
    entries_.push_back({entry.rank += 1 << 24, static_cast<float>(distance * distance),
                        static_cast<std::uint32_t>(group_.size() + i)});
  }
  return nullptr;
}

void NearestFirst::hide_behind(const Tangent& tangent) {
  const Cell cell = field_.cell[floor_];
  const Lanes line = lanes_of(tangent.normal.x, tangent.normal.z, tangent.contact.x + cell.x,
                              tangent.contact.z + cell.z);
  const auto limit = static_cast<float>(tangent.radius + Tangent::rounding);
  const std::size_t candidates = group_.size();
  auto kept = entries_.begin();
  for (const Entry entry : entries_) {
    const bool is_contact = entry.index >= candidates;
    const Candidate& each = *group_[is_contact ? 0 : entry.index];
    const IntLanes ahead =
        line[0] * (each.x - line[2]) + line[1] * (each.z - line[3]) > limit - each.radius;
    *kept = entry;
    kept += static_cast<int>(kit::any(ahead)) | static_cast<int>(is_contact);
  }
  entries_.erase(kept, entries_.end());
}

}  // namespace navkiln::walls
