#include "footprint.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/clipping.hpp>

namespace navkiln::carving {
namespace {

constexpr std::size_t most_limits = 16;

bool lies_outside(const HalfPlane& side, const NavMesh& mesh, PolygonId polygon, double epsilon) {
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    if (side.distance_to(mesh.start(edge)) < -epsilon) return false;
  }
  return true;
}

// Adds a limit that faces that way, unless there is much the same one already.
void add_limit(Vec3 way, std::vector<HalfPlane>& limits) {
  way.y = 0;
  if (length(way) == 0 || limits.size() == most_limits) return;
  const Vec3 outward = way * (1 / length(way));
  const auto is_alike = [&](const HalfPlane& limit) { return dot(limit.outward, outward) > 0.99; };
  if (std::none_of(limits.begin(), limits.end(), is_alike)) limits.push_back({outward, -infinity});
}

}  // namespace

// Each limit runs along a contour line, and is pushed out until it holds all the floor that the
// shape reaches. That is exact on a ramp, and covers a little more on rough ground.
std::optional<std::vector<HalfPlane>> limits_on(const Shape& shape, const NavMesh& mesh,
                                                PolygonId polygon, const Bounds& box,
                                                double epsilon, Memory* memory) {
  for (const HalfPlane& side : shape.sides) {
    if (lies_outside(side, mesh, polygon, epsilon)) return std::nullopt;
  }
  std::vector<HalfPlane> limits;
  const double lowest = shape.bounds.low.y;
  const double highest = shape.bounds.high.y;
  if (box.low.y >= lowest && box.high.y <= highest) return limits;

  Array<Vec3> reached(memory);
  Array<Vec3> ring(memory);
  Array<Vec3> spare(memory);
  for (const TriangleId triangle : mesh.surface.of_polygon[polygon]) {
    const auto [a, b, c] = mesh.surface.corners(triangle);
    ring = {a, b, c};
    for (const HalfPlane& side : shape.sides) {
      kit::clip(ring, spare, [&](Vec3 point) { return side.distance_to(point); });
    }
    Bounds under_shape;
    for (const Vec3& point : ring) under_shape.add(point);
    kit::clip(ring, spare, [&](Vec3 point) { return lowest - point.y; });
    kit::clip(ring, spare, [&](Vec3 point) { return point.y - highest; });
    if (ring.size() < 3) continue;

    reached.insert(reached.end(), ring.begin(), ring.end());
    const Vec3 downhill = cross(b - a, c - a);
    if (under_shape.low.y < lowest) add_limit(downhill, limits);
    if (under_shape.high.y > highest) add_limit(downhill * -1, limits);
  }
  if (reached.empty()) return std::nullopt;
  for (HalfPlane& limit : limits) {
    for (const Vec3& point : reached) {
      limit.offset = std::max(limit.offset, ground_dot(limit.outward, point));
    }
  }
  return limits;
}

}  // namespace navkiln::carving
