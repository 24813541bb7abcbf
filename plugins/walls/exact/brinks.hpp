#pragma once

#include <navkiln/stages/wall_fitter.hpp>

#include "barriers.hpp"
#include "faces.hpp"

namespace navkiln::walls {

// Adds the edges beyond which the ground drops by more than the climb. They shut a step that is too
// high from below as well.
void add_brinks(const TrimRequest& request, const Body& body, Faces& faces, Barriers& barriers,
                Memory* memory);

// Adds the sides of cells that lack a link for no reason that the triangles give: a filter took the
// floor beyond, or the level is a 2D map. It comes after all other barriers.
void add_unexplained_sides(const OpenField& field, Barriers& barriers, Memory* memory);

}  // namespace navkiln::walls
