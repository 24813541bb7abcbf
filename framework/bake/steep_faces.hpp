#pragma once

#include <navkiln/wall_panels.hpp>

#include "tiling.hpp"

namespace navkiln {

// Adds panels that cover the faces steeper than 50 degrees, to within `tolerance`. Faces of one
// plane are joined. The panels do not depend on the order of the triangles.
void add_steep_faces(const TileFaces& faces, double tolerance, WallPanels& walls);

}  // namespace navkiln
