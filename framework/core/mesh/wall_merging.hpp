#pragma once

#include <span>

#include "laid_tiles.hpp"

namespace navkiln {

// The walls of a mesh with laid tiles, as one list. The original's panels are cut out of the tiles'
// squares, and the tiles' are cut off at their borders. `in_order` are all the tiles.
WallPanels merged_walls(const WallPanels& original, const LaidTiles& tiles,
                        std::span<const LaidTile* const> in_order, double tolerance);

}  // namespace navkiln
