#include "detail_writer.hpp"

#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/kit/geometry/rings.hpp>

#include "mesh_builder.hpp"

namespace navkiln::carving {

void DetailWriter::copy(const Source& polygon) {
  const Surface& surface = polygon.mesh.surface;
  auto& copied = copied_.try_emplace(&surface, surface.points.size()).first->second;
  const TriangleId first = result_.triangles.next_id();
  for (auto triangle : surface.triangles[polygon.triangles()]) {
    for (PointId& point : triangle) {
      if (!copied[point].valid()) copied[point] = result_.points.add(surface.points[point]);
      point = copied[point];
    }
    result_.triangles.add(triangle);
  }
  result_.of_polygon.add({first, result_.triangles.next_id()});
}

void DetailWriter::crop(const Source& polygon, const Array<Vec3>& piece) {
  epsilon_ = rounding_within(polygon.box());
  const TriangleId first = result_.triangles.next_id();
  first_point_ = result_.points.next_id();
  if (const std::optional<Triangle> plane = common_plane(polygon)) {
    ring_ = piece;
    add_ring_on(*plane);
  } else {
    for (const TriangleId id : polygon.triangles()) {
      const Triangle triangle = polygon.corners(id);
      ring_ = piece;
      for (std::size_t i = 0; i < 3; ++i) keep_left_of(triangle[i], triangle[(i + 1) % 3]);
      add_ring_on(triangle);
    }
  }
  if (first == result_.triangles.next_id()) return copy(polygon);  // a needle, and so uncut
  result_.of_polygon.add({first, result_.triangles.next_id()});
}

std::optional<DetailWriter::Triangle> DetailWriter::common_plane(const Source& polygon) {
  Triangle largest{};
  for (const TriangleId id : polygon.triangles()) {
    if (kit::signed_area(polygon.corners(id)) > kit::signed_area(largest))
      largest = polygon.corners(id);
  }
  for (const TriangleId id : polygon.triangles()) {
    for (const Vec3& point : polygon.corners(id)) {
      const double height = height_on_plane(point, largest[0], largest[1], largest[2]);
      if (std::abs(height - point.y) > 1e-9) return std::nullopt;
    }
  }
  return largest;
}

// Corners that are on the line but for rounding are kept.
void DetailWriter::keep_left_of(Vec3 from, Vec3 to) {
  const double slack = epsilon_ / 4 * ground_distance(from, to);
  kit::clip(ring_, spare_, [&](Vec3 point) {
    const double left = turn(from, to, point);
    return std::abs(left) <= slack ? 0 : -left;
  });
}

bool DetailWriter::has_area(const Triangle& triangle) const {
  const Bounds bounds = kit::bounds_of(triangle);
  return kit::signed_area(triangle) > epsilon_ / 8 * (bounds.size().x + bounds.size().z);
}

// A fan from the first corner, or from the middle if that would miss a straight corner.
void DetailWriter::add_ring_on(const Triangle& plane) {
  if (ring_.size() < 3) return;
  Vec3 offset;
  for (Vec3& point : ring_) {
    point.y = height_on_plane(point, plane[0], plane[1], plane[2]);
    offset = offset + (point - ring_.front());
  }
  bool from_corner = true;
  for (std::size_t i = 2; i < ring_.size(); ++i) {
    from_corner = from_corner && has_area({ring_[0], ring_[i - 1], ring_[i]});
  }
  const Vec3 hub = from_corner ? ring_[0] : ring_[0] + offset * (1.0 / ring_.size());
  for (std::size_t i = 0; i < ring_.size(); ++i) {
    const Triangle triangle{hub, ring_[i], ring_[(i + 1) % ring_.size()]};
    if (!has_area(triangle)) continue;
    result_.triangles.add({point_at(triangle[0]), point_at(triangle[1]), point_at(triangle[2])});
  }
}

PointId DetailWriter::point_at(Vec3 position) {
  for (const PointId point : IdRange<PointId>{first_point_, result_.points.next_id()}) {
    if (same_ground(result_.points[point], position)) return point;
  }
  return result_.points.add(position);
}

}  // namespace navkiln::carving
