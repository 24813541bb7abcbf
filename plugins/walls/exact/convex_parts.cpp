#include "convex_parts.hpp"

#include <tuple>

namespace navkiln::walls {
namespace {

using kit::Vec2;

constexpr std::array<PartCorner, 4> whole_cell{
    {{{0, 0}, low_x}, {{0, 1}, high_z}, {{1, 1}, high_x}, {{1, 0}, low_z}}};
constexpr Vec2 middle{0.5, 0.5};

// Round a barrier's corner, the tangent that faces the cell's centre. If that would cut off a free
// corner of the cell, it leans towards it, so that the wall crosses the same sides as the arc does.
Tangent tangent_to(const Contact& contact, std::span<const Vec2> barrier, Vec2 origin) {
  constexpr double least_cosine = 0.96;  // of the lean
  const Vec2 point = contact.point - origin;
  const double clearance = contact.barrier.clearance;
  const Tangent facing{point, (middle - point) * (1 / contact.distance), clearance};
  const auto is_contact = [&](Vec2 corner) { return corner.x == contact.point.x && corner.z == contact.point.z; };
  if (std::ranges::none_of(barrier, is_contact)) return facing;

  for (const PartCorner& corner : whole_cell) {
    const Vec2 way = corner.point - point;
    const double beyond_squared = kit::dot(way, way) - clearance * clearance;
    if (beyond_squared <= 0 || facing.distance_to(corner.point) >= 0) continue;
    // Halfway between the tangents that face that corner and that pass through it.
    const Vec2 aside = kit::left_normal(way) * (kit::cross(way, facing.normal) > 0 ? 1 : -1);
    const Vec2 normal = kit::normalized(way * (clearance + kit::norm(way)) + aside * std::sqrt(beyond_squared));
    const auto is_behind = [&](Vec2 other) { return kit::dot(normal, other - contact.point) <= 0; };
    if (kit::dot(normal, facing.normal) >= least_cosine && std::ranges::all_of(barrier, is_behind)) {
      return {point, normal, clearance};
    }
  }
  return facing;
}

}  // namespace

ConvexParts::ConvexParts(const OpenField& field, const Barriers& barriers, Memory* memory)
    : barriers_(barriers),
      ring_of_(field.size(), 0, memory),
      rings_(memory),
      corners_(memory),
      tangents_(all_sides.size(), memory),
      cut_floors_(memory),
      contacts_(memory),
      ring_(memory),
      spare_(memory) {
  const std::size_t most = barriers.touched_floors().size();
  corners_.reserve(4 * most + 4);
  rings_.reserve(most + 1);
  tangents_.reserve(most + 4);
  cut_floors_.reserve(most);
  corners_.assign(whole_cell.begin(), whole_cell.end());
  rings_.push_back(corners_.ids());
  for (const FloorId floor : barriers.touched_floors()) {
    if (!barriers.is_covered(floor)) cut(floor);
  }
}

// The nearest barrier goes first, since its tangent hides the rest of a straight wall.
void ConvexParts::cut(FloorId floor) {
  barriers_.list_contacts(floor, contacts_);
  std::ranges::sort(contacts_, {}, [](const Contact& contact) {
    return std::tuple(contact.distance - contact.barrier.clearance, contact.point.x, contact.point.z);
  });
  const Vec2 origin = barriers_.centre(floor) - middle;
  const std::size_t first_tangent = tangents_.size();
  ring_.assign(whole_cell.begin(), whole_cell.end());
  for (const Contact& contact : contacts_) {
    if (ring_.empty()) break;
    if (!is_hidden(contact.barrier, origin, first_tangent)) clip(tangent_to(contact, barriers_.corners(contact.barrier), origin));
  }
  if (ring_.size() == 4 && std::ranges::all_of(ring_, &PartCorner::is_on_side)) return;
  const CornerId first = corners_.next_id();
  corners_.insert(corners_.end(), ring_.begin(), ring_.end());
  ring_of_[floor] = static_cast<std::uint32_t>(rings_.size());
  rings_.push_back({first, corners_.next_id()});
  cut_floors_.push_back(floor);
}

// Whether one of the cell's tangents already keeps the clearance from all of a barrier.
bool ConvexParts::is_hidden(const Barrier& barrier, Vec2 origin, std::size_t first_tangent) const {
  constexpr double rounding = 1.0 / 512;
  return std::any_of(tangents_.begin() + static_cast<std::ptrdiff_t>(first_tangent), tangents_.end(), [&](const Tangent& tangent) {
    return std::ranges::all_of(barriers_.corners(barrier), [&](Vec2 corner) {
      return tangent.distance_to(corner - origin) + barrier.clearance <= rounding;
    });
  });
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
