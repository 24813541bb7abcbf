#include "free_parts.hpp"

#include <navkiln/kit/geometry/segments.hpp>
#include <optional>

namespace navkiln::walls {
namespace {

using kit::Vec2;
using Ring = Array<LatticePoint>;

LatticePoint rounded(Vec2 point) {
  const auto round = [](double value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative
    return static_cast<std::int16_t>(std::clamp(value, 0.0, 1.0) * lattice + 0.5);
  };
  return {round(point.x), round(point.z)};
}

Vec3 as_point(LatticePoint point) { return {1.0 * point.x, 0, 1.0 * point.z}; }

int turn_at(LatticePoint a, LatticePoint b, LatticePoint c) {
  return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

// Drops the corners that rounding has made straight or, with `convex`, hollow.
void drop_flat_corners(Ring& ring, bool convex) {
  for (std::size_t i = 0, kept = 0; kept < ring.size();) {
    const std::size_t size = ring.size();
    const int bend =
        turn_at(ring[i == 0 ? size - 1 : i - 1], ring[i], ring[i + 1 < size ? i + 1 : 0]);
    if (bend == 0 || (convex && bend < 0)) {
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
      kept = 0;
    } else {
      ++i;
      ++kept;
    }
    if (i >= ring.size()) i = 0;
  }
}

// A corner that only touches a side would lie on the edge of the next cell's part.
bool draw_back_from_sides(Ring& ring) {
  bool any = false;
  for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
    LatticePoint& point = ring[i];
    const LatticePoint after = ring[i + 1 < ring.size() ? i + 1 : 0];
    if ((point.x % lattice == 0) == (point.z % lattice == 0)) continue;
    if (side_of(ring[before], point) < 4 || side_of(point, after) < 4) continue;
    point = {std::clamp<std::int16_t>(point.x, 1, lattice - 1),
             std::clamp<std::int16_t>(point.z, 1, lattice - 1)};
    any = true;
  }
  return any;
}

bool is_sound(const Ring& ring) {
  int area = 0;
  unsigned sides = 0;
  for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
    area += turn_at(ring[0], ring[before], ring[i]);
    const unsigned side = 1U << side_of(ring[before], ring[i]) & 0b1111;
    if ((sides & side) != 0) return false;
    sides |= side;
    const Vec3 from = as_point(ring[before]);
    const Vec3 to = as_point(ring[i]);
    for (std::size_t j = 0, prior = ring.size() - 1; j < ring.size(); prior = j++) {
      if (j != i && j != before && kit::on_segment(as_point(ring[j]), from, to)) return false;
      if (j < i && kit::segments_cross(from, to, as_point(ring[prior]), as_point(ring[j])))
        return false;
    }
  }
  return area > 0;
}

// Round an obstacle's corner, the tangents of two cells reach the side between them at different
// places. The one that cuts less then goes on until it meets the other, so the wall has no tooth.
class ToothFiller {
 public:
  ToothFiller(const OpenField& field, const ConvexParts& convex, double radius)
      : field_(field), convex_(convex), deepest_(0.42 * std::min(radius, 1.0)) {}

  // Returns whether it filled any.
  bool fill(FloorId floor, Ring& ring) const {
    const std::span<const PartCorner> part = convex_.of(floor);
    ring.clear();
    bool any = false;
    for (std::size_t i = 0, before = part.size() - 1; i < part.size(); before = i++) {
      const PartCorner& corner = part[i];
      const PartCorner& next = part[i + 1 < part.size() ? i + 1 : 0];
      if (corner.is_on_side()) {
        ring.push_back(rounded(corner.point));
        continue;
      }
      const Tangent& tangent = convex_.tangent(corner);
      if (tangent.is_exact) {
        ring.push_back(rounded(corner.point));
        continue;
      }
      const auto start = find(floor, part[before], tangent, corner.point, next.point, true);
      const auto end = find(floor, next, tangent, next.point, corner.point, false);
      const bool fit = (start ? start->share : 0) + (end ? end->share : 0) < 1;
      if (start && fit) {
        ring.insert(ring.end(), {rounded(start->root), rounded(start->meeting)});
      } else {
        ring.push_back(rounded(corner.point));
      }
      if (end && fit) ring.insert(ring.end(), {rounded(end->meeting), rounded(end->root)});
      any = any || (fit && (start || end));
    }
    return any;
  }

 private:
  struct Filling {
    Vec2 root;         // where the other tangent reaches the side
    Vec2 meeting;      // of the two tangents
    double share = 0;  // of this cell's edge, which it replaces
  };

  // `tip` is on the side that `along` runs along, and `far` is the other end of the tangent's edge.
  [[nodiscard]] std::optional<Filling> find(FloorId floor, const PartCorner& along,
                                            const Tangent& tangent, Vec2 tip, Vec2 far,
                                            bool leaves_side) const {
    if (!along.is_on_side()) return {};
    const auto side = static_cast<Side>(along.line);
    const std::span<const PartCorner> other = convex_.of(field_.neighbours[floor][side]);
    const auto twin =
        std::ranges::find(other, std::uint32_t{opposite_side(side)}, &PartCorner::line);
    if (twin == other.end()) return {};
    const auto edge = static_cast<std::size_t>(twin - other.begin());
    const PartCorner& cut = other[(edge + (leaves_side ? other.size() - 1 : 1)) % other.size()];
    if (cut.is_on_side()) return {};

    const Vec2 shift{1.0 * side_dx[side], 1.0 * side_dz[side]};
    const Vec2 root = (leaves_side ? twin->point : cut.point) + shift;
    const double depth = -tangent.distance_to(root);
    if (depth < 2.0 / lattice || depth > deepest_) return {};
    const Tangent& going_on = convex_.tangent(cut);
    const double at_tip = going_on.distance_to(tip - shift);
    const double at_far = going_on.distance_to(far - shift);
    if (at_tip <= 0 || at_far >= 0) return {};
    const double share = at_tip / (at_tip - at_far);
    const Vec2 meeting = tip + (far - tip) * share;
    const auto flat = [](Vec2 point) { return Vec3{point.x, 0, point.z}; };
    const double gap =
        kit::ground_distance_to_segment(flat(tangent.contact), flat(root), flat(meeting));
    if (gap < tangent.clearance - 2.0 / lattice) return {};
    return Filling{root, meeting, share};
  }

  const OpenField& field_;
  const ConvexParts& convex_;
  double deepest_;
};

}  // namespace

FreeParts::FreeParts(const OpenField& field, const ConvexParts& convex, double radius,
                     Memory* memory)
    : part_of_(field.size(), 0, memory),
      parts_(memory),
      points_(memory),
      cut_floors_(convex.cut_floors().begin(), convex.cut_floors().end(), memory) {
  parts_.reserve(cut_floors_.size() + 1);
  points_.reserve(5 * cut_floors_.size() + 4);
  add(std::array<LatticePoint, 4>{{{0, 0}, {0, lattice}, {lattice, lattice}, {lattice, 0}}});
  add({});
  const ToothFiller teeth(field, convex, radius);
  Ring ring(memory);
  for (const FloorId floor : cut_floors_) {
    part_of_[floor] = 1;
    if (convex.of(floor).empty()) continue;
    part_of_[floor] = static_cast<std::uint32_t>(parts_.size());
    const bool is_filled = teeth.fill(floor, ring);
    drop_flat_corners(ring, !is_filled);
    if (is_filled && (draw_back_from_sides(ring) || !is_sound(ring))) {
      ring.clear();
      for (const PartCorner& corner : convex.of(floor)) ring.push_back(rounded(corner.point));
      drop_flat_corners(ring, true);
    }
    while (draw_back_from_sides(ring)) drop_flat_corners(ring, true);
    add(ring);
  }
}

void FreeParts::add(std::span<const LatticePoint> ring) {
  const CornerId first = points_.next_id();
  points_.insert(points_.end(), ring.begin(), ring.end());
  Part& part = parts_.emplace_back(Part{{first, points_.next_id()}});
  for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
    const std::size_t side = side_of(ring[before], ring[i]);
    if (side == all_sides.size()) continue;
    const auto [low, high] = std::minmax({along(side, ring[before]), along(side, ring[i])});
    part.openings[side] = {low, high};
  }
}

}  // namespace navkiln::walls
