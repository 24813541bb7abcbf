#include "barriers.hpp"

namespace navkiln::walls {
namespace {

using kit::Vec2;

Vec2 nearest_on(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 run = to - from;
  const double along = kit::dot(point - from, run);
  if (along <= 0) return from;
  const double whole = kit::dot(run, run);
  return along >= whole ? to : from + run * (along / whole);
}

// The ring may run either way round.
Vec2 nearest_in(std::span<const Vec2> ring, Vec2 point) {
  if (ring.size() <= 2) return nearest_on(ring.front(), ring.back(), point);
  Vec2 nearest;
  double least = infinity;
  std::size_t left = 0;
  std::size_t right = 0;
  Vec2 from = ring.back();
  for (const Vec2 to : ring) {
    const double side = kit::cross(to - from, point - from);
    left += side > 0 ? 1 : 0;
    right += side < 0 ? 1 : 0;
    const Vec2 on_edge = nearest_on(from, to, point);
    if (const double gap = kit::dot(on_edge - point, on_edge - point); gap < least) {
      least = gap;
      nearest = on_edge;
    }
    from = to;
  }
  return left == ring.size() || right == ring.size() ? point : nearest;
}

// Rounding keeps the last digits, which depend on the tile, from deciding anything.
Vec2 on_lattice(Vec3 point) {
  return {std::rint(point.x * 4096) / 4096, std::rint(point.z * 4096) / 4096};
}

}  // namespace

Barriers::Barriers(const Tile& tile, const OpenField& field, const Body& body, Memory* memory)
    : field_(field),
      body_(body),
      cells_(tile, 1),
      corners_(memory),
      contacts_(1, memory),
      first_contact_(field.size(), 0, memory),
      flags_(field.size(), explained, memory),
      touched_(memory),
      rim_(memory) {
  contacts_.reserve(field.size() / 2);
  flags_[no_floor] = covered | explained | broken;
  for (const FloorId floor : field.floors()) {
    if (!lacks_a_link(field, floor)) continue;
    const auto [x, z] = field.cell[floor];
    if (!field.walkable(floor)) {
      cover(floor);
    } else if (std::min(x, z) > 1 && x + 2 < tile.width && z + 2 < tile.depth) {
      flags_[floor] = 0;
      rim_.push_back(floor);
    }
  }
}

Barrier Barriers::add(std::span<const Vec3> ring, double clearance) {
  const CornerId first = corners_.next_id();
  for (const Vec3& corner : ring) {
    const Vec2 point = on_lattice(corner);
    const auto is_same = [&](Vec2 other) { return other.x == point.x && other.z == point.z; };
    if (std::none_of(corners_.begin() + first.value, corners_.end(), is_same)) corners_.add(point);
  }
  return {{first, corners_.next_id()}, clearance};
}

bool Barriers::find_contact(FloorId floor, const Barrier& barrier, Contact& contact) const {
  const Vec2 point = nearest_in(corners(barrier), centre(floor));
  const Vec2 away = centre(floor) - point;
  const double most = is_covered(floor) ? next_cell : reach(barrier.clearance);
  if (kit::dot(away, away) >= most * most) return false;
  contact = {barrier, point, kit::norm(away)};
  return true;
}

void Barriers::apply(FloorId floor, const Contact& contact) {
  const double depth = contact.barrier.clearance - contact.distance;
  if (contact.distance < next_cell) flags_[floor] |= explained;
  if (depth >= half_diagonal || contact.distance < 1.0 / 1024) flags_[floor] |= covered;
  if (is_covered(floor) || depth <= -half_diagonal) return;
  if (first_contact_[floor] == 0) touched_.push_back(floor);
  contacts_.push_back(contact);
  contacts_.back().next = first_contact_[floor];
  first_contact_[floor] = static_cast<std::uint32_t>(contacts_.size() - 1);
}

void Barriers::add_brink(Vec3 from, Vec3 to) {
  const Barrier barrier = add(std::array{from, to}, body_.clearance);
  const double window = std::max(body_.height - 2, body_.height / 2);
  const auto [low, high] = std::minmax(from.y, to.y);
  for_each_floor_near({from, to, to}, body_.clearance, low - window, high + window, [&](FloorId floor) {
    Contact contact;
    if (!find_contact(floor, barrier, contact)) return;
    const double y = low == high ? low : nearest_on_segment({contact.point.x, 0, contact.point.z}, from, to).y;
    const double apart = std::abs(y - field_.height[floor]);
    if (apart > window) return;
    if (contact.distance < half_diagonal && apart <= body_.link_rise + 1) flags_[floor] |= broken;
    apply(floor, contact);
  });
}

void Barriers::list_contacts(FloorId floor, Array<Contact>& found) const {
  found.clear();
  for (std::uint32_t i = first_contact_[floor]; i != 0; i = contacts_[i].next) {
    found.push_back(contacts_[i]);
  }
}

}  // namespace navkiln::walls
