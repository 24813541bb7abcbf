#pragma once

#include <functional>
#include <navkiln/kit/geometry/triangulation.hpp>
#include <span>

namespace navkiln::ratio_split {

using kit::EdgeId;
using kit::Triangulation;

struct RingCorner {
  Vec3 position;
  CornerId after;
};

// The border of a surface, which is on its left and may lie above itself. No ring is special.
// Where rings touch, each corner spans one wedge of the surface.
using Rings = Table<CornerId, RingCorner>;

// The index of the target to which one can walk straight from a corner. The targets lie on
// different storeys, and the first is the likeliest by height. An empty function takes that one.
using FindWalkable = std::function<std::size_t(CornerId from, std::span<const CornerId> targets)>;

// Triangles that cover the surface and have only the corners of its rings. Their points are rounded
// in the last bit, so that `exact_turn` is exact for them.
//
// Throws `std::invalid_argument` if the rings are the border of no surface.
Triangulation triangulate(const Rings& rings, const FindWalkable& find_walkable, Memory* memory);

}  // namespace navkiln::ratio_split
