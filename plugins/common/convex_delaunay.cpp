#include "common/convex_delaunay.hpp"

#include <stdexcept>

namespace navkiln::kit {
namespace {

std::uint32_t next_edge(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

// The cotangent of the angle under which `apex` sees the edge from `a` to `b`. It is on the left.
double cotangent(Vec3 a, Vec3 b, Vec3 apex) {
  return ground_dot(a - apex, b - apex) / turn(a, b, apex);
}

}  // namespace

// In a convex ring, the Delaunay triangle on an edge has the corner that sees it under the widest
// angle.
void ConvexDelaunay::reset(std::span<const Vec3> ring) {
  points_.assign(ring.begin(), ring.end());
  edges_.clear();
  const auto cover = [&](std::uint32_t first, std::uint32_t last, std::uint32_t twin) {
    if (last - first < 2) return;
    write(add_triangle(), {first}, {widest_angle(first, last)}, {last, twin});
  };
  cover(0, static_cast<std::uint32_t>(ring.size()) - 1, none);
  for (std::uint32_t edge = 0; edge < edges_.size(); edge += 3) {
    cover(edges_[edge].point, edges_[edge + 1].point, edge);
    cover(edges_[edge + 1].point, edges_[edge + 2].point, edge + 1);
  }
}

std::uint32_t ConvexDelaunay::widest_angle(std::uint32_t first, std::uint32_t last) const {
  std::uint32_t widest = none;
  double least = infinity;
  for (std::uint32_t apex = first + 1; apex < last; ++apex) {
    if (turn(points_[last], points_[first], points_[apex]) <= 0) continue;
    const double value = cotangent(points_[last], points_[first], points_[apex]);
    if (value < least) {
      least = value;
      widest = apex;
    }
  }
  if (widest == none) throw std::invalid_argument("a polygon is not convex, or has no area");
  return widest;
}

// Each new triangle has the new point as its last corner, so its first edge is the one to check.
void ConvexDelaunay::insert(Vec3 point, std::uint32_t triangle) {
  const auto added = static_cast<std::uint32_t>(points_.size());
  points_.push_back(point);
  const Edge a = edges_[3 * triangle];
  const Edge b = edges_[3 * triangle + 1];
  const Edge c = edges_[3 * triangle + 2];
  const std::uint32_t second = add_triangle();
  const std::uint32_t third = add_triangle();
  write(triangle, a, {b.point}, {added});
  write(second, b, {c.point}, {added, 3 * triangle + 1});
  write(third, c, {a.point, 3 * triangle + 2}, {added, 3 * second + 1});
  changed_ = {triangle, second, third};
  for (open_ = changed_; !open_.empty();) {
    const std::uint32_t next = open_.back();
    open_.pop_back();
    flip_if_needed(next);
  }
}

void ConvexDelaunay::flip_if_needed(std::uint32_t triangle) {
  const std::uint32_t shared = edges_[3 * triangle].twin;
  if (shared == none) return;
  const auto [a, b, added] = corners(triangle);
  const Edge a_to_far = edges_[next_edge(shared)];
  const Edge far_to_b = edges_[next_edge(next_edge(shared))];
  const Vec3 far = points_[far_to_b.point];

  // A point that fell on the edge has left a triangle with no area, which the flip takes away.
  const bool illegal = turn(a, b, added) == 0 || cotangent(a, b, added) + cotangent(b, a, far) < 0;
  if (!illegal || turn(a, far, added) <= 0 || turn(far, b, added) <= 0) return;

  const Edge b_to_added = edges_[3 * triangle + 1];
  const Edge added_to_a = edges_[3 * triangle + 2];
  const std::uint32_t other = shared / 3;
  write(triangle, a_to_far, {far_to_b.point}, added_to_a);
  write(other, far_to_b, b_to_added, {added_to_a.point, 3 * triangle + 1});
  open_.insert(open_.end(), {triangle, other});
  changed_.push_back(other);
}

std::uint32_t ConvexDelaunay::add_triangle() {
  edges_.resize(edges_.size() + 3);
  return size() - 1;
}

void ConvexDelaunay::write(std::uint32_t triangle, Edge a, Edge b, Edge c) {
  std::uint32_t id = 3 * triangle;
  for (const Edge& edge : {a, b, c}) {
    edges_[id] = edge;
    if (edge.twin != none) edges_[edge.twin].twin = id;
    ++id;
  }
}

void ConvexDelaunay::add_to(Surface& surface) const {
  const PointId base = surface.points.next_id();
  surface.points.insert(surface.points.end(), points_.begin(), points_.end());
  const TriangleId first = surface.triangles.next_id();
  for (std::size_t edge = 0; edge < edges_.size(); edge += 3) {
    surface.triangles.add(
        {base + edges_[edge].point, base + edges_[edge + 1].point, base + edges_[edge + 2].point});
  }
  surface.of_polygon.add({first, surface.triangles.next_id()});
}

}  // namespace navkiln::kit
