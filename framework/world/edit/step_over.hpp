#pragma once

#include "mesh_lookup.hpp"
#include "shape.hpp"

namespace navkiln::carving {

// A step is measured where it is. An obstacle that is within the climb of all the floor under it
// may be higher than that above the same ramp or stairs a radius further down, and is no more in
// the way there. Gives the sorted polygons of such a floor, or none if the obstacle is too high.
Array<PolygonId> floor_that_steps_over(const Shape& obstacle, const MeshLookup& ground,
                                       Budget& budget, Memory* memory);

// How far that floor can fall within the agent's radius.
double fall_within_radius(const Agent& agent);

}  // namespace navkiln::carving
