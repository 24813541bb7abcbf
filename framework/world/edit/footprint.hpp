#pragma once

#include <memory>

#include "shape.hpp"

namespace navkiln::carving {

// More sides of a shape, where the floor passes under or over it.
using Limits = std::vector<HalfPlane>;

// A convex part of what a shape covers of one original polygon.
struct Footprint {
  std::shared_ptr<const Shape> shape;
  Limits limits;
};

// The limits of each footprint of a shape on a polygon: none if it misses the polygon, and mostly
// one. `box` holds the polygon's detail.
Array<Limits> limits_on(const Shape& shape, const NavMesh& mesh, PolygonId polygon,
                        const Bounds& box, double epsilon, Memory* memory);

}  // namespace navkiln::carving
