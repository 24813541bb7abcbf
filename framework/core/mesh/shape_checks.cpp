#include "shape_checks.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>

namespace navkiln {
namespace {

// The direction of a very short edge is uncertain, so its line alone does not decide.
bool is_outside(std::span<const Vec3> ring, Vec3 point, double epsilon) {
  return kit::depth_inside(ring, point) < -epsilon &&
         kit::ground_distance_to_border(ring, point) > epsilon;
}

}  // namespace

const char* convexity_fault(std::span<const Vec3> ring, double epsilon) {
  if (ring.size() < 3) return "a polygon has fewer than three corners";
  const double area = kit::signed_area(ring);
  if (area < 0) return "a polygon faces down";
  if (area == 0) return "a polygon has no area";
  // A ring that only turns left is convex if it heads along +X for one stretch, not several.
  int stretches = 0;
  const auto heads_along_x = [](Vec3 way) { return way.x > 0 || (way.x == 0 && way.z > 0); };
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 before = ring[(i + ring.size() - 1) % ring.size()];
    const Vec3 corner = ring[i];
    const Vec3 after = ring[(i + 1) % ring.size()];
    if (ground_distance(corner, after) <= epsilon) return "a polygon has an edge of no length";
    const double bend = turn(before, corner, after);
    const double slack =
        epsilon * (ground_distance(before, corner) + ground_distance(corner, after));
    const bool onward = ground_dot(corner - before, after - corner) > 0;
    if (bend < -slack || (bend <= 0 && !onward)) return "a polygon is not convex";
    const bool straight = bend <= slack && onward;
    if (heads_along_x(corner - before) != heads_along_x(after - corner)) {
      stretches += straight && bend < 0 ? -1 : 1;
    }
  }
  return stretches > 2 ? "a polygon winds round itself" : nullptr;
}

const char* surface_index_fault(const Surface& surface, std::size_t polygon_count) {
  if (surface.of_polygon.size() != polygon_count) return "there is not one detail for each polygon";
  for (const IdRange<TriangleId> range : surface.of_polygon) {
    if (range.first >= range.last || range.last > surface.triangles.next_id()) {
      return "a polygon's detail triangles are missing or out of range";
    }
  }
  for (const auto& triangle : surface.triangles) {
    for (const PointId point : triangle) {
      if (!surface.points.holds(point)) return "a detail triangle's point is out of range";
    }
  }
  const bool finite = std::all_of(surface.points.begin(), surface.points.end(), is_finite);
  return finite ? nullptr : "a detail point is not a finite number";
}

const char* cover_fault(const Surface& surface, PolygonId polygon, std::span<const Vec3> ring,
                        double epsilon, double height_tolerance) {
  double covered = 0;
  for (const TriangleId triangle : surface.of_polygon[polygon]) {
    const std::array<Vec3, 3> corners = surface.corners(triangle);
    const double area = kit::signed_area(corners);
    if (area <= 0) return "a detail triangle faces down, or has no area";
    covered += area;
    for (const Vec3& corner : corners) {
      if (is_outside(ring, corner, epsilon)) return "a detail triangle reaches out of its polygon";
    }
  }
  double perimeter = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    perimeter += ground_distance(ring[i], ring[(i + 1) % ring.size()]);
    if (std::abs(detail_height(surface, polygon, ring[i]) - ring[i].y) > height_tolerance) {
      return "the detail misses a corner of its polygon";
    }
  }
  const bool same_area = std::abs(covered - kit::signed_area(ring)) <= 2 * epsilon * perimeter;
  return same_area ? nullptr : "the detail triangles do not cover their polygon";
}

double detail_height(const Surface& surface, PolygonId polygon, Vec3 point) {
  std::array<Vec3, 3> best = surface.corners(surface.of_polygon[polygon].first);
  double deepest = -infinity;
  for (const TriangleId triangle : surface.of_polygon[polygon]) {
    const std::array<Vec3, 3> corners = surface.corners(triangle);
    const double depth = kit::depth_inside(corners, point);
    if (depth > deepest) {
      deepest = depth;
      best = corners;
    }
    if (depth >= 0) break;
  }
  return height_on_plane(point, best[0], best[1], best[2]);
}

}  // namespace navkiln
