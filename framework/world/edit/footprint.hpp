#pragma once

#include <memory>
#include <optional>

#include "shape.hpp"

namespace navkiln::carving {

// What a shape covers of one original polygon.
struct Footprint {
  std::shared_ptr<const Shape> shape;
  std::vector<HalfPlane> limits;  // more sides, where the floor passes under or over the shape
};

// The limits of a shape on a polygon, or nothing if it misses the polygon. `box` holds its detail.
std::optional<std::vector<HalfPlane>> limits_on(const Shape& shape, const NavMesh& mesh,
                                                PolygonId polygon, const Bounds& box,
                                                double epsilon, Memory* memory);

}  // namespace navkiln::carving
