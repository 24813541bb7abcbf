#pragma once

#include <navkiln/frame.hpp>
#include <navkiln/geometry.hpp>

#include "settings.hpp"

namespace navkiln {

struct LevelExtent {
  Bounds bounds;
  double ground_area = 0;  // of all triangles, seen from above
  Agent largest;           // with the greatest radius and the greatest height of any
  Frame frame;
};

// Refuses at once a level that would overflow the grid's integers, or bake for hours.
void check_grid_limits(const LevelExtent& level, const GridSettings& grid);

void check_triangle_count(std::size_t count);

// A triangle counts once for each tile that it reaches into. `side` is a tile's, in cells.
void check_tile_count(std::size_t tiles, std::size_t triangles_in_tiles, int side);

}  // namespace navkiln
