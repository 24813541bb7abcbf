#include "common/ring_triangles.hpp"

namespace navkiln::kit {
namespace {

// Whether `point` is inside the circle round a counter-clockwise triangle, beyond doubt. Leaving
// ties alone is what makes the flipping end.
bool is_in_circle(Vec3 a, Vec3 b, Vec3 c, Vec3 point) {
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

// Puts the other diagonal into the two triangles beside an edge.
void flip(EdgeId edge, RingTriangles& triangles) {
  auto& edges = triangles.edges;
  const EdgeId twin = edges[edge].twin;
  const EdgeId last = RingTriangles::before(edge);
  const EdgeId twin_last = RingTriangles::before(twin);
  const EdgeId beyond_last = edges[last].twin;
  edges[edge].corner = edges[twin_last].corner;
  edges[twin].corner = edges[last].corner;
  triangles.link(edge, edges[twin_last].twin);
  triangles.link(twin, beyond_last);
  triangles.link(last, twin_last);
}

}  // namespace

void make_delaunay(RingTriangles& triangles, Memory* memory) {
  Array<EdgeId> doubtful(memory);
  for (const EdgeId first : triangles.edges.ids()) {
    if (first < triangles.edges[first].twin) continue;
    for (doubtful.push_back(first); !doubtful.empty();) {
      const EdgeId edge = doubtful.back();
      doubtful.pop_back();
      const EdgeId twin = triangles.edges[edge].twin;
      if (!twin.valid() || !is_in_circle(triangles.start(edge), triangles.end(edge),
                                         triangles.start(RingTriangles::before(edge)),
                                         triangles.start(RingTriangles::before(twin)))) {
        continue;
      }
      flip(edge, triangles);
      doubtful.insert(doubtful.end(),
                      {edge, RingTriangles::after(edge), twin, RingTriangles::after(twin)});
    }
  }
}

}  // namespace navkiln::kit
