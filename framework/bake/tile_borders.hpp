#pragma once

#include <set>

#include "tile_layout.hpp"
#include "tile_mesh.hpp"

namespace navkiln {

// Adds the neighbours that stitching would make otherwise beside the new mesh of a tile than beside
// its old one. Either may be null.
void add_changed_neighbours(TileKey key, const TileMesh* before, const TileMesh* after,
                            const TileLayout& layout, std::set<TileKey>& tiles);

// Adds the neighbours along whose border the tile may have a wall.
void add_neighbours_at_walls(TileKey key, const TileMesh& mesh, const TileLayout& layout,
                             std::set<TileKey>& tiles);

}  // namespace navkiln
