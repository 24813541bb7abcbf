#pragma once

#include <cmath>
#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>

namespace navkiln::kit {

// One side of a triangle. Those of triangle `t` are 3t, 3t + 1 and 3t + 2, counter-clockwise.
using EdgeId = Id<struct EdgeTag>;

// Like `turn`, and its sign is exact for the points of `RingTriangles`.
inline double exact_turn(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 u = b - a;
  const Vec3 v = c - a;
  const double left = u.z * v.x;
  const double right = u.x * v.z;
  return left != right ? left - right : std::fma(u.z, v.x, -left) - std::fma(u.x, v.z, -right);
}

// Triangles that cover a surface and have only the corners of its rings. They are linked across
// their edges, so storeys that lie above each other stay apart.
struct RingTriangles {
  struct Edge {
    CornerId corner;  // at which it starts
    EdgeId twin;      // none on a ring
  };

  Table<CornerId, Vec3> points;  // rounded in the last bit, so that their differences are exact
  Table<EdgeId, Edge> edges;

  explicit RingTriangles(Memory* memory) : points(memory), edges(memory) {}

  static EdgeId after(EdgeId edge) {
    return edge.value % 3 == 2 ? EdgeId(edge.value - 2) : edge + 1;
  }
  static EdgeId before(EdgeId edge) { return after(after(edge)); }

  [[nodiscard]] Vec3 start(EdgeId edge) const { return points[edges[edge].corner]; }
  [[nodiscard]] Vec3 end(EdgeId edge) const { return start(after(edge)); }
  [[nodiscard]] double length(EdgeId edge) const { return ground_distance(start(edge), end(edge)); }

  void link(EdgeId edge, EdgeId twin) {
    edges[edge].twin = twin;
    if (twin.valid()) edges[twin].twin = edge;
  }
};

// Flips inner edges until the triangulation is a constrained Delaunay one (Lawson, 1977). Each
// corner is then joined to the nearest corners that it sees, in every direction.
void make_delaunay(RingTriangles& triangles, Memory* memory);

}  // namespace navkiln::kit
