#pragma once

#include <navkiln/stages/wall_fitter.hpp>

#include "barriers.hpp"
#include "faces.hpp"

namespace navkiln::walls {

// Adds to each floor the parts of faces that are at the body's height over it, but for ground that
// can be walked up. It comes after the brinks, which end such a walk.
void add_obstacles(const OpenField& field, const Body& body, const Faces& faces, Barriers& barriers,
                   Memory* memory);

// Adds the outlines of the volumes that cut holes. A marker has blocked what lies inside.
void add_holes(const TrimRequest& request, const Body& body, Barriers& barriers);

}  // namespace navkiln::walls
