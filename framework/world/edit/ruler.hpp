#pragma once

#include <cstdint>
#include <navkiln/kit/geometry/rings.hpp>
#include <span>
#include <utility>

#include "mesh_builder.hpp"

namespace navkiln::carving {

// The smallest lengths that carving tells apart. All follow from the rounding error at the place,
// so what the rest of the mesh is like does not matter.
struct Precision {
  explicit Precision(double rounding) : epsilon(rounding), step(4096 * rounding) {}
  explicit Precision(const Bounds& place) : Precision(rounding_within(place)) {}

  double epsilon;
  double step;  // between stations; a power of two, so that round numbers stay round

  // Whether a convex ring is far too thick for rounding to turn it over.
  [[nodiscard]] bool is_thick(std::span<const Vec3> ring) const {
    Bounds bounds;
    for (const Vec3& corner : ring) bounds.add(corner);
    return kit::signed_area(ring) > (bounds.size().x + bounds.size().z) * step / 128;
  }
};

using Station = std::int64_t;

// Evenly spaced places along a line, from station 0 at its start to `last` at its end. A line is
// only ever cut at a station, so two cuts are either the same point or well apart, and every one
// lies on the line.
struct Ruler {
  Ruler(Vec3 from, Vec3 to, double spacing) : start{from.x, 0, from.z} {
    const double longer = std::max(std::abs(to.x - from.x), std::abs(to.z - from.z));
    step = Vec3{(to.x - from.x) / longer, 0, (to.z - from.z) / longer} * spacing;
    last = std::max<Station>(1, std::llrint(longer / spacing));
  }

  Vec3 start;
  Vec3 step;
  Station last;

  [[nodiscard]] Vec3 at(Station station) const {
    return start + step * static_cast<double>(station);
  }
};

// The two polygons at an edge share its ruler, which therefore runs against one of them. It goes by
// positions, since numbers depend on the order in which tiles were laid.
inline bool runs_with_ruler(Vec3 start, Vec3 end) {
  return std::pair(start.x, start.z) < std::pair(end.x, end.z);
}

inline Ruler ruler_of(Vec3 start, Vec3 end) {
  if (!runs_with_ruler(start, end)) std::swap(start, end);
  Bounds edge{start, start};
  edge.add(end);
  return {start, end, Precision(edge).step};
}

}  // namespace navkiln::carving
