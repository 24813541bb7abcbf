#include "convex_parts.hpp"

#include <utility>

#include "passage.hpp"

namespace navkiln::walls {
namespace {

using kit::Vec2;

constexpr std::array<PartCorner, 4> whole_cell{
    {{{0, 0}, low_x}, {{0, 1}, high_z}, {{1, 1}, high_x}, {{1, 0}, low_z}}};

Vec2 origin_of(Cell cell) { return {1.0 * cell.x, 1.0 * cell.z}; }

}  // namespace

ConvexParts::ConvexParts(const TrimRequest& request, const Body& body, const FloorGroups& groups,
                         Barriers& barriers, Memory* memory)
    : field_(request.uneroded),
      clearance_(body.clearance),
      window_(Brinks::window(body)),
      ring_of_(field_.size(), whole, memory),
      rings_({{CornerId(0), CornerId(whole_cell.size())}, {}, {}}, memory),
      corners_(whole_cell.begin(), whole_cell.end(), memory),
      tangents_(all_sides.size(), memory),
      cut_floors_(memory),
      ring_(memory),
      spare_(memory) {
  const std::size_t guess = 64 + field_.size() / 4;
  corners_.reserve(4 * guess);
  rings_.reserve(guess);
  tangents_.reserve(guess);
  cut_floors_.reserve(2 * guess);
  ring_of_[no_floor] = nothing;

  NearestFirst nearest_first(field_, groups, body, barriers, memory);
  const auto cut_groups_with_new_candidates = [&] {
    for (const GroupId group : barriers.candidates().sort()) {
      nearest_first.enter(group);
      for (FloorId floor = groups.first(group); floor != no_floor; floor = groups.after(floor)) {
        if (ring_of_[floor] != nothing) cut(floor, nearest_first);
      }
    }
  };
  cut_groups_with_new_candidates();
  for (const FloorId floor : cut_rim(request.tile, groups, nearest_first, memory)) {
    barriers.add_missing_links_of(floor);
    if (body.spans_cells()) set_ring(floor, nothing);
  }
  cut_groups_with_new_candidates();
}

// A floor on the rim has the most candidates, and is seldom free. So one that is in no group is cut
// only once a neighbour's part reaches it, and by the candidates of that neighbour.
Array<FloorId> ConvexParts::cut_rim(const Tile& tile, const FloorGroups& groups,
                                    NearestFirst& barriers, Memory* memory) {
  Array<std::pair<FloorId, GroupId>> reached(memory);
  Array<FloorId> waiting(memory);
  for (const FloorId floor : groups.rim()) {
    // The halo's outer rings lack links, or the triangles that would explain that.
    const auto [x, z] = field_.cell[floor];
    if (std::min(x, z) < 2 || x + 2 >= tile.width || z + 2 >= tile.depth) continue;
    if (groups.has_rim()) {
      reached.emplace_back(floor, groups.group_of(floor));
    } else {
      ring_of_[floor] = unreached;
      waiting.push_back(floor);
    }
  }
  const auto reach = [&](FloorId floor, GroupId group) {
    ring_of_[floor] = whole;
    reached.emplace_back(floor, group);
  };
  for (const FloorId floor : waiting) {
    for (const Side side : all_sides) {
      const FloorId next = field_.neighbours[floor][side];
      if (!reaches(next, opposite_side(side)) || field_.lacks_a_link(next)) continue;
      reach(floor, groups.group_of(next));
      break;
    }
  }

  Array<FloorId> unexplained(memory);
  GroupId entered;
  for (std::size_t done = 0; done < reached.size();) {
    const auto [floor, group] = reached[done++];
    if (std::exchange(entered, group) != group) barriers.enter(group);
    if (cut(floor, barriers) >= next_cell || reaches_unlinked_floor(tile, floor))
      unexplained.push_back(floor);
    for (const Side side : all_sides) {
      const FloorId next = field_.neighbours[floor][side];
      if (ring_of_[next] == unreached && reaches(floor, side)) reach(next, group);
    }
  }
  std::ranges::copy_if(waiting, std::back_inserter(cut_floors_),
                       [&](FloorId floor) { return ring_of_[floor] == unreached; });
  return unexplained;
}

bool ConvexParts::reaches(FloorId floor, Side side) const {
  const std::span<const PartCorner> part = of(floor);
  return std::ranges::find(part, std::uint32_t{side}, &PartCorner::line) != part.end();
}

// With a small radius, a barrier may be beside a floor and still leave the side between them.
bool ConvexParts::reaches_unlinked_floor(const Tile& tile, FloorId floor) const {
  return std::ranges::any_of(of(floor), [&](const PartCorner& corner) {
    if (!corner.is_on_side() || field_.neighbours[floor][corner.line] != no_floor) return false;
    const auto [x, z] = field_.cell[floor];
    const auto beyond =
        field_
            .height[field_.column(tile.column(x + side_dx[corner.line], z + side_dz[corner.line]))];
    return std::ranges::any_of(beyond, [&](std::int32_t height) {
      return std::abs(height - field_.height[floor]) < window_;
    });
  });
}

void ConvexParts::set_ring(FloorId floor, std::uint32_t ring) {
  if (std::exchange(ring_of_[floor], ring) == whole) cut_floors_.push_back(floor);
}

// The nearest barrier goes first, since its tangent hides the rest of a straight wall.
double ConvexParts::clip_all(FloorId floor, NearestFirst& barriers,
                             const std::optional<Vec2>& pinch) {
  barriers.start(floor);
  const Contact* contact = barriers.next();
  if (contact == nullptr) return infinity;
  const double nearest = contact->distance;

  const Vec2 origin = origin_of(field_.cell[floor]);
  const std::size_t first_tangent = tangents_.size();
  ring_.assign(whole_cell.begin(), whole_cell.end());
  for (; contact != nullptr; contact = barriers.next()) {
    const auto hides = [&](const Tangent& tangent) { return tangent.hides(*contact, origin); };
    if (std::ranges::any_of(std::span(tangents_).subspan(first_tangent), hides)) continue;
    if (contact->distance <=
        std::max(clearance_ + contact->radius - half_diagonal, Tangent::rounding)) {
      ring_.clear();
      break;
    }
    clip(pinch ? tangent_facing(*pinch, *contact, origin, clearance_)
               : tangent_to(*contact, origin, clearance_));
    if (ring_.empty()) break;
    barriers.hide_behind(tangents_.back());
  }
  return nearest;
}

double ConvexParts::cut(FloorId floor, NearestFirst& barriers) {
  const std::size_t first_tangent = tangents_.size();
  const double nearest = clip_all(floor, barriers, {});
  if (nearest == infinity) return nearest;
  if (const auto pinch =
          pinch_point(std::span(tangents_).subspan(first_tangent), origin_of(field_.cell[floor]))) {
    tangents_.resize(first_tangent);
    clip_all(floor, barriers, pinch);
  }

  if (ring_.empty()) {
    set_ring(floor, nothing);
  } else if (!std::ranges::all_of(ring_, &PartCorner::is_on_side)) {
    const CornerId first = corners_.next_id();
    corners_.insert(corners_.end(), ring_.begin(), ring_.end());
    set_ring(floor, static_cast<std::uint32_t>(rings_.size()));
    rings_.push_back({first, corners_.next_id()});
    return nearest;
  }
  tangents_.resize(first_tangent);
  return nearest;
}

void ConvexParts::clip(const Tangent& tangent) {
  const auto line = static_cast<std::uint32_t>(tangents_.size());
  tangents_.push_back(tangent);
  spare_.clear();
  for (std::size_t i = 0; i < ring_.size(); ++i) {
    const PartCorner& corner = ring_[i];
    const Vec2 next = ring_[i + 1 < ring_.size() ? i + 1 : 0].point;
    const double here = tangent.distance_to(corner.point);
    const double there = tangent.distance_to(next);
    if (here >= 0) spare_.push_back(corner);
    if ((here >= 0) == (there >= 0)) continue;
    const Vec2 crossing = corner.point + (next - corner.point) * (here / (here - there));
    spare_.push_back({crossing, here >= 0 ? line : corner.line});
  }
  ring_.swap(spare_);
}

}  // namespace navkiln::walls
