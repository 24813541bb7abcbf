#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <navkiln/geometry.hpp>

namespace navkiln::kit {

// Keeps the part of a convex ring where `excess(point)`, a linear function, is not positive
// (Sutherland and Hodgman, 1974). `ring` and `spare` are vectors of points, and `spare` is working
// memory. Each new corner goes through `snap`, which may undo its rounding.
template <class Points, class Excess, class Snap = std::identity>
void clip(Points& ring, Points& spare, const Excess& excess, const Snap& snap = {}) {
  if (ring.empty()) return;
  spare.clear();
  const double first = excess(ring.front());
  double before = first;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const std::size_t next = i + 1 < ring.size() ? i + 1 : 0;
    const double after = next == 0 ? first : excess(ring[next]);
    if (before <= 0) spare.push_back(ring[i]);
    if ((before < 0 && after > 0) || (before > 0 && after < 0)) {
      spare.push_back(snap(lerp(ring[i], ring[next], before / (before - after))));
    }
    before = after;
  }
  ring.swap(spare);
}

// Keeps the part between two values of a coordinate, such as `&Vec3::y`. New corners have exactly
// those values.
template <class Points>
void clip_to_slab(Points& ring, Points& spare, double Vec3::* axis, double low, double high) {
  const auto snap_to = [axis](double limit) {
    return [axis, limit](Vec3 point) {
      point.*axis = limit;
      return point;
    };
  };
  clip(ring, spare, [&](Vec3 point) { return low - point.*axis; }, snap_to(low));
  clip(ring, spare, [&](Vec3 point) { return point.*axis - high; }, snap_to(high));
}

// The bounds of a triangle's part between two values of Z, without making that part.
inline Bounds bounds_in_row(const std::array<Vec3, 3>& triangle, double low_z, double high_z) {
  Bounds bounds;
  for (std::size_t i = 0, before = 2; i < 3; before = i++) {
    const Vec3 from = triangle[before];
    const Vec3 to = triangle[i];
    if (from.z >= low_z && from.z <= high_z) bounds.add(from);
    for (const double z : {low_z, high_z}) {
      if ((from.z < z) != (to.z < z)) bounds.add(lerp(from, to, (z - from.z) / (to.z - from.z)));
    }
  }
  return bounds;
}

}  // namespace navkiln::kit
