#include "grid_limits.hpp"

#include <fmt/core.h>

#include <navkiln/error.hpp>

#include "point_text.hpp"

namespace navkiln {
namespace {

constexpr double max_cells_a_side = 1 << 22;
constexpr double max_height_steps = 1 << 24;
constexpr double max_covered_cells = 1 << 30;
constexpr double max_stacked_cells = 2 * max_covered_cells;  // a solid has a top and a bottom
constexpr double max_cells_from_origin = 1LL << 36;  // a double then still holds 1/1024 of a cell
constexpr double max_radius_cells = 1024;
constexpr double max_tile_side = 60000;  // tile coordinates are 16 bits wide
constexpr double max_tile_columns = 1 << 28;
constexpr std::size_t max_triangles = 50'000'000;
constexpr std::size_t max_tiles = 1 << 20;
constexpr std::size_t max_triangles_in_tiles = 1 << 27;

constexpr const char* check_units =
    "look for a stray vertex, set input.scale if the level is not in the agent's units (0.01 for "
    "centimetres, 0.001 for millimetres), or use larger cells";

}  // namespace

void check_grid_limits(const LevelExtent& level, const GridSettings& grid) {
  const Vec3 size = level.bounds.size();
  const double width = size.x / grid.cell;
  const double depth = size.z / grid.cell;
  const std::string extent =
      fmt::format("the level reaches from {} to {}", point_text(level.bounds.low, level.frame),
                  point_text(level.bounds.high, level.frame));

  // Written so that an overflow to infinity or NaN is refused too.
  if (!(std::max(width, depth) <= max_cells_a_side)) {
    throw Error(fmt::format("{}, which is over {:.0f} cells of grid.cell = {} across", extent,
                            max_cells_a_side, grid.cell),
                check_units);
  }
  if (!(size.y / grid.cell_height <= max_height_steps)) {
    throw Error(fmt::format("{}, which is over {:.0f} steps of grid.cell_height = {} high", extent,
                            max_height_steps, grid.cell_height),
                check_units);
  }
  const Vec3 middle = level.bounds.low + size * 0.5;
  if (!(std::max({std::abs(middle.x) / grid.cell, std::abs(middle.y) / grid.cell_height,
                  std::abs(middle.z) / grid.cell}) <= max_cells_from_origin)) {
    throw Error(fmt::format("{}, which is over {:.0f} cells or height steps from the origin",
                            extent, max_cells_from_origin),
                "move it nearer to the origin, or check input.scale");
  }
  const double covered = std::min(level.ground_area / (grid.cell * grid.cell), width * depth);
  if (covered > max_covered_cells) {
    throw Error(fmt::format("{}, and covers {:.2g} cells of grid.cell = {}; the limit is {:.2g}",
                            extent, covered, grid.cell, max_covered_cells),
                check_units);
  }
  if (const double stacked = level.ground_area / (grid.cell * grid.cell);
      stacked > max_stacked_cells) {
    throw Error(fmt::format("{}, and its faces lie over {:.2g} cells of grid.cell = {}, counting "
                            "every storey; the limit is {:.2g}",
                            extent, stacked, grid.cell, max_stacked_cells),
                check_units);
  }
  if (level.largest.radius / grid.cell > max_radius_cells) {
    throw Error(fmt::format("an agent's radius of {} is over {} cells of grid.cell = {}",
                            level.largest.radius, max_radius_cells, grid.cell),
                "use larger cells: half the radius is usual");
  }
  if (level.largest.height / grid.cell_height > max_height_steps) {
    throw Error(fmt::format("an agent's height of {} is over {:.0f} steps of grid.cell_height = {}",
                            level.largest.height, max_height_steps, grid.cell_height),
                "use larger steps: a quarter of the climb is usual");
  }
  if (grid.tile == 0 &&
      (std::max(width, depth) > max_tile_side || width * depth > max_tile_columns)) {
    throw Error(
        fmt::format("{}, and {:.0f} by {:.0f} cells are too many for one tile", extent, width,
                    depth),
        "set grid.tile = 128 and use no plugin that needs the whole level, or use larger cells");
  }
}

void check_triangle_count(std::size_t count) {
  if (count <= max_triangles) return;
  throw Error(fmt::format("the level has {} triangles; the limit is {}", count, max_triangles),
              "export its collision shapes instead of what is drawn, or bake it in parts");
}

void check_tile_count(std::size_t tiles, std::size_t triangles_in_tiles, int side) {
  if (tiles <= max_tiles && triangles_in_tiles <= max_triangles_in_tiles) return;
  throw Error(tiles > max_tiles
                  ? fmt::format("the level needs over {} tiles of grid.tile = {}", max_tiles, side)
                  : fmt::format("the level's triangles reach into tiles of grid.tile = {} over {} "
                                "times",
                                side, max_triangles_in_tiles),
              fmt::format("raise grid.tile, {}", check_units));
}

}  // namespace navkiln
