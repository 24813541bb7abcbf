#pragma once

#include <navkiln/frame.hpp>
#include <navkiln/nav_mesh.hpp>
#include <span>

#include "tile_mesh.hpp"

namespace navkiln {

// Joins tiles into one mesh, edge to edge. Each side of a border gets the other side's vertices and
// detail points, so nothing that comes later can tell where the tiles were. If `wanted` is not
// empty, only those of the tiles are in the mesh, just as they are in a mesh of all.
NavMesh stitch(std::span<const TileMesh* const> tiles, const Grid& grid, Frame frame,
               const std::vector<bool>& wanted = {});

}  // namespace navkiln
