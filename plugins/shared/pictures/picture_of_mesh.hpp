#pragma once

#include <navkiln/stages/writer.hpp>

#include "picture.hpp"
#include "style.hpp"

namespace navkiln::pictures {

// Draws a mesh with its routes and failures. Of the mesh's rules it needs only that indices are in
// range, and that a polygon without detail is convex.
Picture picture_of_mesh(const WriteRequest& request, const PictureStyle& style);

}  // namespace navkiln::pictures
