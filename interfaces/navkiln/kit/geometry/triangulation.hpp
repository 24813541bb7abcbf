#pragma once

#include <cmath>
#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>

namespace navkiln::kit {

// A half-edge. Those of triangle `t` are 3t, 3t + 1 and 3t + 2, counter-clockwise.
using EdgeId = Id<struct EdgeTag>;

// Whether `point` is inside the circle round a counter-clockwise triangle, by more than rounding.
// Leaving ties alone is what makes flipping end.
inline bool in_circle(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
  double sum = 0;
  double magnitude = 0;
  const auto add = [&](Vec3 lifted, Vec3 u, Vec3 v) {
    sum += ground_dot(lifted, lifted) * turn({}, u, v);
    magnitude += ground_dot(lifted, lifted) * (std::abs(u.z * v.x) + std::abs(u.x * v.z));
  };
  add(a - point, b - point, c - point);
  add(b - point, c - point, a - point);
  add(c - point, a - point, b - point);
  return sum > 1e-14 * magnitude;
}

// Triangles that are linked across their edges, so storeys that lie above each other stay apart.
struct Triangulation {
  struct Edge {
    CornerId corner;  // at which it starts
    EdgeId twin;      // none on the border
  };

  Table<CornerId, Vec3> points;
  Table<EdgeId, Edge> edges;

  explicit Triangulation(Memory* memory) : points(memory), edges(memory) {}

  static EdgeId after(EdgeId edge) {
    return edge.value % 3 == 2 ? EdgeId(edge.value - 2) : edge + 1;
  }
  static EdgeId before(EdgeId edge) { return after(after(edge)); }

  [[nodiscard]] Vec3 start(EdgeId edge) const { return points[edges[edge].corner]; }
  [[nodiscard]] Vec3 end(EdgeId edge) const { return start(after(edge)); }
  [[nodiscard]] Vec3 apex(EdgeId edge) const { return start(before(edge)); }
  [[nodiscard]] double length(EdgeId edge) const { return ground_distance(start(edge), end(edge)); }

  void link(EdgeId edge, EdgeId twin) {
    edges[edge].twin = twin;
    if (twin.valid()) edges[twin].twin = edge;
  }

  // Whether an edge is an inner one that breaks the Delaunay condition.
  [[nodiscard]] bool is_illegal(EdgeId edge) const {
    const EdgeId twin = edges[edge].twin;
    return twin.valid() && in_circle(apex(twin), start(edge), end(edge), apex(edge));
  }

  // Puts the other diagonal into the two triangles beside an inner edge. The edge and its twin
  // become outer sides of the pair, as the edges after them still are.
  void flip(EdgeId edge) {
    const EdgeId twin = edges[edge].twin;
    const EdgeId last = before(edge);
    const EdgeId twin_last = before(twin);
    const EdgeId beyond_last = edges[last].twin;
    edges[edge].corner = edges[twin_last].corner;
    edges[twin].corner = edges[last].corner;
    link(edge, edges[twin_last].twin);
    link(twin, beyond_last);
    link(last, twin_last);
  }
};

// Flips inner edges until the triangulation is a constrained Delaunay one (Lawson, 1977). Each
// corner is then joined to the nearest corners that it sees, in every direction.
inline void make_delaunay(Triangulation& triangles, Memory* memory) {
  Array<EdgeId> unchecked(memory);
  for (const EdgeId first : triangles.edges.ids()) {
    if (first < triangles.edges[first].twin) continue;
    for (unchecked.push_back(first); !unchecked.empty();) {
      const EdgeId edge = unchecked.back();
      unchecked.pop_back();
      if (!triangles.is_illegal(edge)) continue;
      const EdgeId twin = triangles.edges[edge].twin;
      triangles.flip(edge);
      unchecked.insert(unchecked.end(),
                       {edge, Triangulation::after(edge), twin, Triangulation::after(twin)});
    }
  }
}

}  // namespace navkiln::kit
