#pragma once

#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>

namespace navkiln {

// A point on the mesh. On an edge or a vertex, `polygon` is any of those that touch it.
struct MeshPoint {
  Vec3 position;
  PolygonId polygon;
};

// How far from the mesh a point may be.
struct Snap {
  double across = 0;
  double height = 0;
};

}  // namespace navkiln
