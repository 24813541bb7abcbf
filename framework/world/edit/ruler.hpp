#pragma once

#include <cstdint>
#include <navkiln/kit/geometry/rings.hpp>
#include <navkiln/nav_mesh.hpp>
#include <span>

namespace navkiln::carving {

// The smallest lengths that carving tells apart. All follow from the mesh's rounding error.
struct Precision {
  explicit Precision(double rounding)
      : epsilon(rounding), step(std::exp2(std::ceil(std::log2(4096 * rounding)))) {}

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

// The two polygons at an edge share its ruler, which therefore runs against one of them.
inline bool runs_with_ruler(const Corner& edge) { return edge.vertex < edge.next_vertex; }

inline Ruler ruler_of(const NavMesh& mesh, CornerId edge, const Precision& precision) {
  return runs_with_ruler(mesh.corners[edge])
             ? Ruler(mesh.start(edge), mesh.end(edge), precision.step)
             : Ruler(mesh.end(edge), mesh.start(edge), precision.step);
}

}  // namespace navkiln::carving
