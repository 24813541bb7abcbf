#pragma once

#include <navkiln/wall_panels.hpp>

// The walls of tiles become those of a mesh. A panel is in each tile that it touches.
namespace navkiln {

// The panels count from the origin of `walls` afterwards.
void add_walls(const WallPanels& more, WallPanels& walls);

void drop_repeated_panels(WallPanels& walls);

}  // namespace navkiln
