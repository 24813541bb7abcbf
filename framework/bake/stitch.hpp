#pragma once

#include <navkiln/frame.hpp>
#include <navkiln/nav_mesh.hpp>
#include <span>

#include "tile_mesh.hpp"

namespace navkiln {

// Joins tiles into one mesh, edge to edge. Each side of a border gets the other side's vertices and
// detail points, so nothing that comes later can tell where the tiles were.
NavMesh stitch(std::span<const TileMesh* const> tiles, const Grid& grid, Frame frame);

}  // namespace navkiln
