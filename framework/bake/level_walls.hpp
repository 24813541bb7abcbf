#pragma once

#include <navkiln/wall_panels.hpp>

#include "tiling.hpp"

// The walls that stop a snap: steep faces, a map's blocked cells, and volumes that cut a hole.
namespace navkiln {

// Those that touch the tile's square.
WallPanels find_tile_walls(const TileFaces& faces, const Tile& tile, const TileLayout& layout);

WallPanels find_map_walls(const Level& level, double cell);

// Origins lie on the walls' own lattice, so a panel is the same from whichever it counts.
Vec3 nearest_wall_origin(Vec3 place, double cell);

}  // namespace navkiln
