#pragma once

#include <cstdint>
#include <navkiln/solid_field.hpp>
#include <span>
#include <vector>

#include "level.hpp"

namespace navkiln {

// The same core with the halo that this agent needs, which may be less than another's.
Tile tile_for(const Agent& agent, Tile tile);

// A level laid on the grid and cut into tiles. Tiles with no geometry do not exist. Their borders
// are fixed in the world, so a change to the level moves none; a 2D map's count from its corner.
class Tiling {
 public:
  // A `tile` of 0 in `settings` makes one tile.
  Tiling(const Level& level, GridSettings settings, const Agent& largest, Frame frame,
         bool exact_walls = false);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::size_t size() const { return bins_.size(); }
  [[nodiscard]] Tile tile(std::size_t index) const;
  [[nodiscard]] std::size_t cost(std::size_t index) const;  // a guess, to compare tiles by
  [[nodiscard]] Array<GridTriangle> triangles(std::size_t index, Memory* memory) const;
  [[nodiscard]] std::span<const std::uint32_t> scene_triangles(std::size_t index) const {
    return bins_[index].triangles;
  }

 private:
  struct Bin {
    int column = 0;
    int row = 0;
    std::vector<std::uint32_t> triangles;
  };

  void lay_map(const GridMap& map, GridSettings settings, const Agent& largest, Frame frame);
  void measure(const Bounds& bounds, GridSettings settings, const Agent& largest);
  void fill_bins(double margin);
  [[nodiscard]] std::array<Vec3, 3> corners(std::uint32_t triangle) const;

  const Level& level_;
  Grid grid_;
  int width_ = 0;  // of the level, in cells
  int depth_ = 0;
  int side_ = 0;  // of a tile's core
  int halo_ = 0;
  int skipped_x_ = 0;  // the cells of the first tile that lie before the grid's origin
  int skipped_z_ = 0;
  Table<VertexId, Vec3> vertices_;  // in grid coordinates
  std::vector<Bin> bins_;           // row by row
};

}  // namespace navkiln
