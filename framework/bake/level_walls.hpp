#pragma once

#include <navkiln/wall_panels.hpp>

#include "level.hpp"

namespace navkiln {

// The walls that a snap must not pass through: the level's steep faces, the sides of its holes, and
// the borders of a map's blocked cells. `cell` is the width of a voxel.
WallPanels find_level_walls(const Level& level, double cell);

}  // namespace navkiln
