#pragma once

#include <navkiln/stages/writer.hpp>

#include "common/picture.hpp"
#include "common/picture_style.hpp"

namespace navkiln::kit {

// Draws a mesh with its routes and failures. Of the mesh's rules it needs only that indices are in
// range, and that a polygon without detail is convex.
Picture picture_of_mesh(const WriteRequest& request, const PictureStyle& style);

}  // namespace navkiln::kit
