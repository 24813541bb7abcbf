#pragma once

#include <navkiln/diagram.hpp>
#include <navkiln/nav_mesh.hpp>
#include <span>
#include <vector>

#include "common/picture.hpp"
#include "common/picture_style.hpp"

namespace navkiln::kit {

// Draws a mesh with routes on it, all with Y up. Of the mesh's rules it needs only that indices
// are in range, and that a polygon without detail is convex.
Picture picture_of_mesh(const NavMesh& mesh, std::span<const std::vector<Vec3>> routes,
                        const PictureStyle& style, const Diagram* diagram = nullptr);

}  // namespace navkiln::kit
