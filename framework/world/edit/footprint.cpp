#include "footprint.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/kit/geometry/clipping.hpp>
#include <optional>

#include "mesh_builder.hpp"

namespace navkiln::carving {
namespace {

constexpr std::size_t most_limits = 16;

// In agent heights: how far above or below a shape a footprint may take in floor, and how far the
// footprints of neighbouring triangles overlap.
constexpr double most_stray = 1.0 / 8;
constexpr double overlap = 1e-4;

bool lies_outside(const HalfPlane& side, const NavMesh& mesh, PolygonId polygon, double epsilon) {
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    if (side.distance_to(mesh.start(edge)) < -epsilon) return false;
  }
  return true;
}

// Adds a limit that faces that way, and holds nothing yet.
void add_limit(Vec3 way, Limits& limits) {
  way.y = 0;
  if (length(way) > 0) limits.push_back({way * (1 / length(way)), -infinity});
}

void add_unlike_limit(Vec3 way, Limits& limits) {
  const auto is_alike = [&](const HalfPlane& limit) {
    return ground_dot(limit.outward, way) > 0.99 * ground_distance({}, way);
  };
  if (limits.size() < most_limits && std::ranges::none_of(limits, is_alike)) add_limit(way, limits);
}

// The detail triangles of a floor, as far as a shape is over or under them.
class FloorAtShape {
 public:
  FloorAtShape(const Shape& shape, const NavMesh& mesh, Memory* memory)
      : shape_(shape), mesh_(mesh), reached_(memory), ring_(memory), spare_(memory) {}

  // Each limit runs along a contour line. That is exact on a ramp, and covers more on rough ground.
  std::optional<Limits> limits_along_contours(IdRange<TriangleId> triangles) {
    const double lowest = shape_.bounds.low.y;
    const double highest = shape_.bounds.high.y;
    Limits limits;
    reached_.clear();
    for (const TriangleId triangle : triangles) {
      const Bounds under_shape = clip(triangle, {});
      kit::clip_to_slab(ring_, spare_, &Vec3::y, lowest, highest);
      if (ring_.size() < 3) continue;

      reached_.insert(reached_.end(), ring_.begin(), ring_.end());
      const auto [a, b, c] = mesh_.surface.corners(triangle);
      const Vec3 downhill = cross(b - a, c - a);
      if (under_shape.low.y < lowest) add_unlike_limit(downhill, limits);
      if (under_shape.high.y > highest) add_unlike_limit(downhill * -1, limits);
    }
    if (reached_.empty()) return std::nullopt;
    push_out(limits, 0);
    return limits;
  }

  // The square limits keep the overlap of a thin triangle from reaching far beyond its tip.
  std::optional<Limits> limits_within(TriangleId triangle) {
    std::optional<Limits> limits = limits_along_contours({triangle, triangle + 1});
    if (!limits) return limits;
    const auto [a, b, c] = mesh_.surface.corners(triangle);
    for (const Vec3 edge : {b - a, c - b, a - c}) add_limit(cross(edge, {0, 1, 0}), *limits);
    for (const double sign : {-1.0, 1.0}) {
      add_limit({sign, 0, 0}, *limits);
      add_limit({0, 0, sign}, *limits);
    }
    push_out(*limits, overlap * mesh_.agent.height);
    return limits;
  }

  // Whether the limits take in floor that is well out of reach, such as a gully under a bridge.
  bool strays(IdRange<TriangleId> triangles, const Limits& limits) {
    Bounds covered;
    for (const TriangleId triangle : triangles) covered.add(clip(triangle, limits));
    return std::max(shape_.bounds.low.y - covered.low.y, covered.high.y - shape_.bounds.high.y) >
           most_stray * mesh_.agent.height;
  }

 private:
  // Leaves in `ring_` the part of a triangle that is inside the sides and the limits.
  Bounds clip(TriangleId triangle, const Limits& limits) {
    const auto [a, b, c] = mesh_.surface.corners(triangle);
    ring_ = {a, b, c};
    clip_to(shape_.sides, 0, ring_, spare_);
    clip_to(limits, 0, ring_, spare_);
    return kit::bounds_of(ring_);
  }

  // Until the limits hold all the floor that the shape reaches.
  void push_out(Limits& limits, double margin) const {
    for (HalfPlane& limit : limits) {
      for (const Vec3& point : reached_) {
        limit.offset = std::max(limit.offset, ground_dot(limit.outward, point) + margin);
      }
    }
  }

  const Shape& shape_;
  const NavMesh& mesh_;
  Array<Vec3> reached_;
  Array<Vec3> ring_;
  Array<Vec3> spare_;
};

}  // namespace

Array<Limits> limits_on(const Shape& shape, const Source& polygon, const Bounds& box,
                        Memory* memory) {
  const double epsilon = rounding_within(box);
  Array<Limits> parts(memory);
  for (const HalfPlane& side : shape.sides) {
    if (lies_outside(side, polygon.mesh, polygon.polygon, epsilon)) return parts;
  }
  if (box.low.y >= shape.bounds.low.y && box.high.y <= shape.bounds.high.y) {
    parts.emplace_back();
    return parts;
  }

  FloorAtShape floor(shape, polygon.mesh, memory);
  const IdRange<TriangleId> triangles = polygon.triangles();
  std::optional<Limits> whole = floor.limits_along_contours(triangles);
  if (!whole) return parts;
  if (!floor.strays(triangles, *whole)) {
    parts.push_back(std::move(*whole));
    return parts;
  }
  for (const TriangleId triangle : triangles) {
    if (auto limits = floor.limits_within(triangle)) parts.push_back(std::move(*limits));
  }
  return parts;
}

}  // namespace navkiln::carving
