#pragma once

#include <array>
#include <cstdint>
#include <navkiln/kit/geometry/triangulation.hpp>
#include <navkiln/surface.hpp>
#include <span>
#include <stdexcept>

namespace navkiln::kit {

// The Delaunay triangulation of a convex ring, which takes more points inside by flipping edges.
class ConvexDelaunay {
 public:
  explicit ConvexDelaunay(Memory* memory) : mesh_(memory), changed_(memory), unchecked_(memory) {}

  // Starts again. The ring is counter-clockwise, and may have straight corners.
  void reset(std::span<const Vec3> ring) {
    mesh_.points.assign(ring.begin(), ring.end());
    mesh_.edges.clear();
    cover(CornerId(0), CornerId(ring.size() - 1), {});
    for (EdgeId edge(0); mesh_.edges.holds(edge); edge = edge + 3) {
      cover(mesh_.edges[edge].corner, mesh_.edges[edge + 1].corner, edge);
      cover(mesh_.edges[edge + 1].corner, mesh_.edges[edge + 2].corner, edge + 1);
    }
  }

  // Adds a point that lies in or on a triangle, and not on the ring.
  void insert(Vec3 point, std::uint32_t triangle) {
    const CornerId added = mesh_.points.add(point);
    const EdgeId first(3 * triangle);
    const Edge a = mesh_.edges[first];
    const Edge b = mesh_.edges[first + 1];
    const Edge c = mesh_.edges[first + 2];
    const EdgeId second = add_triangle();
    const EdgeId third = add_triangle();
    write(first, {a, {b.corner}, {added}});
    write(second, {b, {c.corner}, {added, first + 1}});
    write(third, {c, {a.corner, first + 2}, {added, second + 1}});
    changed_ = {triangle, second.value / 3, third.value / 3};

    // Only an edge that faces the new point can be illegal.
    for (unchecked_ = {first, second, third}; !unchecked_.empty();) {
      const EdgeId edge = unchecked_.back();
      unchecked_.pop_back();
      if (!needs_flip(edge)) continue;
      const EdgeId twin = mesh_.edges[edge].twin;
      mesh_.flip(edge);
      unchecked_.insert(unchecked_.end(), {Triangulation::after(twin), edge});
      changed_.push_back(twin.value / 3);
    }
  }

  [[nodiscard]] std::uint32_t size() const { return mesh_.edges.ids().size() / 3; }
  [[nodiscard]] std::array<Vec3, 3> corners(std::uint32_t triangle) const {
    const EdgeId edge(3 * triangle);
    return {mesh_.start(edge), mesh_.start(edge + 1), mesh_.start(edge + 2)};
  }

  // The triangles that the last `insert` made or changed.
  [[nodiscard]] const Array<std::uint32_t>& changed() const { return changed_; }

  // Appends the triangles as one polygon's.
  void add_to(Surface& surface) const {
    const PointId base = surface.points.next_id();
    const auto point = [&](EdgeId edge) { return base + mesh_.edges[edge].corner.value; };
    surface.points.insert(surface.points.end(), mesh_.points.begin(), mesh_.points.end());
    const TriangleId first = surface.triangles.next_id();
    for (EdgeId edge(0); mesh_.edges.holds(edge); edge = edge + 3) {
      surface.triangles.add({point(edge), point(edge + 1), point(edge + 2)});
    }
    surface.of_polygon.add({first, surface.triangles.next_id()});
  }

 private:
  using Edge = Triangulation::Edge;

  // In a convex ring, the Delaunay triangle on a chord has the corner that sees the chord under the
  // widest angle, which is the one with the least cotangent.
  void cover(CornerId first, CornerId last, EdgeId twin) {
    if (last.value - first.value < 2) return;
    const Vec3 a = mesh_.points[last];
    const Vec3 b = mesh_.points[first];
    CornerId widest;
    double least = infinity;
    for (const CornerId corner : IdRange<CornerId>{first + 1, last}) {
      const Vec3 apex = mesh_.points[corner];
      if (turn(a, b, apex) <= 0) continue;
      const double cotangent = ground_dot(a - apex, b - apex) / turn(a, b, apex);
      if (cotangent >= least) continue;
      least = cotangent;
      widest = corner;
    }
    if (!widest.valid()) throw std::invalid_argument("a polygon is not convex, or has no area");
    write(add_triangle(), {{{first}, {widest}, {last, twin}}});
  }

  // A point that fell on the edge has left a triangle with no area, which the flip takes away.
  // Rounding must not make another.
  [[nodiscard]] bool needs_flip(EdgeId edge) const {
    const EdgeId twin = mesh_.edges[edge].twin;
    if (!twin.valid()) return false;
    const Vec3 a = mesh_.start(edge);
    const Vec3 b = mesh_.end(edge);
    const Vec3 added = mesh_.apex(edge);
    const Vec3 beyond = mesh_.apex(twin);
    return turn(a, beyond, added) > 0 && turn(beyond, b, added) > 0 &&
           (turn(a, b, added) == 0 || mesh_.is_illegal(edge));
  }

  EdgeId add_triangle() {
    mesh_.edges.resize(mesh_.edges.size() + 3);
    return EdgeId(mesh_.edges.size() - 3);
  }

  void write(EdgeId id, const std::array<Edge, 3>& triangle) {
    for (const Edge& edge : triangle) {
      mesh_.edges[id].corner = edge.corner;
      mesh_.link(id, edge.twin);
      ++id.value;
    }
  }

  Triangulation mesh_;
  Array<std::uint32_t> changed_;
  Array<EdgeId> unchecked_;
};

}  // namespace navkiln::kit
