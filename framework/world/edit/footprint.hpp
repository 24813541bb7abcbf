#pragma once

#include <memory>

#include "ground_index.hpp"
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
Array<Limits> limits_on(const Shape& shape, const Source& polygon, const Bounds& box,
                        Memory* memory);

}  // namespace navkiln::carving
