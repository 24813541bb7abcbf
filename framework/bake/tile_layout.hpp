#pragma once

#include <navkiln/scene.hpp>
#include <navkiln/tile.hpp>
#include <navkiln/tiles.hpp>
#include <optional>

#include "settings.hpp"

namespace navkiln {

// The same core with the halo that this agent needs, which may be less than another's.
Tile tile_for(const Agent& agent, Tile tile);

// Where a bake's cells and tiles lie. They are fixed in the world, so that nothing about a tile
// depends on the rest of the level; a 2D map's count from its corner.
class TileLayout {
 public:
  // A `tile` of 0 in `settings` makes one tile. `middle` is the level's: one that is very far out
  // counts its cells from a tile's corner there.
  TileLayout(GridSettings settings, const Agent& largest, bool exact_walls, Vec3 middle);
  TileLayout(GridSettings settings, const Agent& largest, const GridMap& map);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] int side() const { return side_; }  // in cells; 0 for one tile

  // How far beyond its square a face still matters to a tile.
  [[nodiscard]] double margin() const { return margin_; }

  // Rounded to 1/1024 of a cell or a step.
  [[nodiscard]] Vec3 on_grid(Vec3 point) const {
    return Vec3{std::rint((point.x - zero_.x) * per_cell_),
                std::rint((point.y - zero_.y) * per_step_),
                std::rint((point.z - zero_.z) * per_cell_)} *
               (1.0 / 1024) -
           origin_;
  }

  [[nodiscard]] TileKey key_at(Vec3 point) const {
    return side_ == 0 ? TileKey() : squares_.key_at(point - zero_);
  }
  [[nodiscard]] Bounds square(TileKey key) const;

  [[nodiscard]] Bounds square_on_grid(TileKey key) const {
    const Bounds cells = TileGrid{1.0 * side_}.square(key);
    return {cells.low - origin_, cells.high - origin_};
  }

  // The square with its margin.
  [[nodiscard]] Bounds reach(TileKey key) const { return square(key).grown({margin_, 0, margin_}); }

  // The cells of the square that lie under `content`, if any do.
  [[nodiscard]] std::optional<Tile> tile(TileKey key, const Bounds& content) const;

 private:
  Grid grid_;
  int side_;
  int halo_;
  double margin_;
  TileGrid squares_;
  double per_cell_;
  double per_step_;
  Vec3 zero_;    // where the tile (0, 0) starts
  Vec3 origin_;  // the grid's, in cells and steps from there
};

}  // namespace navkiln
