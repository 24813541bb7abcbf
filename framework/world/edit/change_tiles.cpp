// The part of a `Change` that takes a swap of tiles.

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/error.hpp>
#include <string_view>
#include <unordered_map>

#include "change.hpp"
#include "ground_swap.hpp"

namespace navkiln::carving {
namespace {

bool is_same(const MeshPoint& a, const MeshPoint& b) {
  return a.polygon == b.polygon && a.position == b.position;
}

// Leaves out what two lists start and end with alike, which is nearly all after a local change.
void trim_alike(std::span<const Link>& one, std::span<const Link>& other) {
  const auto head = std::ranges::mismatch(one, other);
  one = {head.in1, one.end()};
  other = {head.in2, other.end()};
  const auto tail = std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend());
  one = {one.begin(), tail.first.base()};
  other = {other.begin(), tail.second.base()};
}

}  // namespace

void Change::take(const TileSwap& swap) {
  if (!swap.tiles.empty()) swap_ground(swap);
  if (swap.links && swap.links != state_.swapped_links) swap_links(swap.links);
}

// Carving names seams by the corners of the ground, so shapes come off the old ground before it
// changes, and go onto the new one afterwards.
void Change::swap_ground(const TileSwap& swap) {
  const GroundChange change = lay_tiles(state_, swap, memory_);
  const Array<const Entry*> links = links_to_snap_anew(state_, change, memory_);
  Array<PolygonId> bared = polygons_to_carve_anew(state_, change, budget_, memory_);
  for (const PolygonId polygon : change.lifted) patcher_->bare(polygon);
  for (const PolygonId polygon : bared) patcher_->bare(polygon);
  attacher_.note_new_pieces(patcher_->finish());

  install_ground(state_, change, islands_);
  has_swapped_ground_ = true;

  begin_carving();
  for (const PolygonId polygon : change.altered) patcher_->bare(polygon);
  bared.insert(bared.end(), change.laid.begin(), change.laid.end());
  patcher_->cover(bared);
  for (const Entry* link : links) snap_anew(*link);
}

void Change::snap_anew(const Entry& link) {
  const LinkEnds ends = ends_of(std::get<Link>(link.edit));
  if (is_same(ends.from, link.ends.from) && is_same(ends.to, link.ends.to)) return;
  const auto moved = std::make_shared<Entry>(link);
  moved->ends = ends;
  moved->pristine = false;
  if (!link.baked && link.ends.attached() && !ends.attached()) new_links_.push_back(moved);
  attacher_.remove(link);
  attacher_.add(moved);
  state_.entries.set(moved->name(), moved);
}

void Change::swap_links(const std::shared_ptr<const std::vector<Link>>& links) {
  std::span<const Link> old = state_.baked_links();
  std::span<const Link> fresh = *links;
  trim_alike(old, fresh);
  std::pmr::unordered_map<std::string_view, const Link*> unmatched(memory_);
  for (const Link& link : old) unmatched.emplace(link.name, &link);
  for (const Link& link : fresh) {
    const auto known = unmatched.extract(link.name);
    if (link.name.empty() || (!known && state_.baked.find(link.name) != nullptr)) {
      throw Error(fmt::format("the baked link \"{}\" has no name of its own", link.name),
                  "give each link of a swap another");
    }
    if (!known || *known.mapped() != link) set_baked(link.name, &link);
  }
  for (const Link& link : old) {
    if (unmatched.contains(link.name)) set_baked(link.name, nullptr);
  }
  state_.swapped_links = links;
}

// An edit of that name stays in force, even a removal whose link goes and comes again.
void Change::set_baked(const std::string& name, const Link* link) {
  std::shared_ptr<Entry> entry;
  if (link != nullptr) {
    entry =
        std::make_shared<Entry>(Entry{.edit = *link, .order = state_.next_order++, .baked = true});
  }
  state_.baked.set(name, entry);
  const Entry* old = state_.entries.find(name);
  if (old != nullptr && !old->baked) return;
  if (old != nullptr) take_back(*old);
  if (link != nullptr) add_link(*link, entry);
  state_.entries.set(name, std::move(entry));
}

}  // namespace navkiln::carving
