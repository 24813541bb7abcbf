#pragma once

#include <concepts>
#include <cstddef>
#include <navkiln/id.hpp>
#include <navkiln/kit/geometry/segments.hpp>

// Closed rings of points, seen from above.
namespace navkiln::kit {

// A vector, an array or a span of points, or what `ring_of` gives.
template <class Ring>
concept PointRing = requires(const Ring& ring, std::size_t index) {
  ring.size();
  { ring[index] } -> std::convertible_to<Vec3>;
};

// Corners as a ring, without a copy.
template <class Position>
struct CornerRing {
  IdRange<CornerId> corners;
  Position position;

  [[nodiscard]] std::size_t size() const { return corners.size(); }
  Vec3 operator[](std::size_t index) const {
    return position(CornerId(corners.first.value + index));
  }
};

// Some corners of `Outlines` or `Polygons`.
template <class Shapes>
auto ring_of(const Shapes& shapes, IdRange<CornerId> corners) {
  const auto position = [&shapes](CornerId corner) { return shapes.position(corner); };
  return CornerRing<decltype(position)>{corners, position};
}

// A polygon of a `NavMesh` or a `MeshView`.
template <class Mesh>
auto ring_of(const Mesh& mesh, PolygonId polygon) {
  const auto position = [&mesh](CornerId corner) { return mesh.start(corner); };
  return CornerRing<decltype(position)>{mesh.polygons[polygon].corners, position};
}

// Positive for a counter-clockwise ring, which faces up.
double signed_area(const PointRing auto& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += turn(ring[0], ring[i - 1], ring[i]);
  return twice / 2;
}

// Whether a ring winds round `point`, or passes through it.
bool encloses(const PointRing auto& ring, Vec3 point) {
  int winding = 0;
  for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
    const Vec3 from = ring[before];
    const Vec3 to = ring[i];
    if (on_segment(point, from, to)) return true;
    if (from.x <= point.x && point.x < to.x && turn(from, to, point) > 0) ++winding;
    if (to.x <= point.x && point.x < from.x && turn(from, to, point) < 0) --winding;
  }
  return winding != 0;
}

// How far a point is inside a convex, counter-clockwise ring. Negative outside.
double depth_inside(const PointRing auto& ring, Vec3 point) {
  double depth = infinity;
  for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
    const Vec3 from = ring[before];
    const Vec3 to = ring[i];
    depth = std::min(depth, turn(from, to, point) / ground_distance(from, to));
  }
  return depth;
}

// The nearest point of a ring's edges, at their height there. The first edge wins a tie.
Vec3 nearest_on_border(const PointRing auto& ring, Vec3 point) {
  Vec3 nearest;
  double least = infinity;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 on_edge = nearest_on_segment(point, ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]);
    const double gap = ground_distance_squared(point, on_edge);
    if (gap >= least) continue;
    least = gap;
    nearest = on_edge;
  }
  return nearest;
}

double ground_distance_to_border(const PointRing auto& ring, Vec3 point) {
  return ground_distance(point, nearest_on_border(ring, point));
}

}  // namespace navkiln::kit
