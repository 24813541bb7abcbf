#pragma once

#include <span>

#include "mesh_index.hpp"
#include "shape.hpp"

// The way through the air of a jump or a drop. From the higher end the feet go level as far as the
// brink, and then down a parabola, as `jump-links` assumes when it looks for room.
namespace navkiln::carving {

// Whether an obstacle between its ends shuts it.
bool is_blockable(const Link& link);

Bounds flight_bounds(const LinkEnds& ends);

// `obstacle` are the parts of one, for the agent of `mesh`.
bool is_in_the_way(std::span<const Shape> obstacle, const LinkEnds& ends, const NavMesh& mesh);

}  // namespace navkiln::carving
