#pragma once

#include <functional>
#include <span>

#include "common/ring_triangles.hpp"

namespace navkiln::kit {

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

// Throws `std::invalid_argument` if the rings are the border of no surface.
RingTriangles triangulate(const Rings& rings, const FindWalkable& find_walkable, Memory* memory);

}  // namespace navkiln::kit
