#pragma once

#include <cstdint>
#include <navkiln/solid_field.hpp>
#include <span>
#include <vector>

#include "level.hpp"
#include "tile_layout.hpp"

namespace navkiln {

// What is known of the triangles that reach a tile, without them. Those of several files add up.
struct TileTally {
  TileKey key;
  std::size_t triangles = 0;
  Bounds bounds;
  std::uint64_t hash = 0;  // their order does not count

  void add(const TileTally& more) {
    triangles += more.triangles;
    bounds.add(more.bounds);
    hash += more.hash;
  }
};

// The triangles that reach a tile. For a 2D map there are none, and the tally is of its cells.
struct TileFaces {
  TileTally tally;
  const Level* level = nullptr;
  std::vector<std::uint32_t> triangles;  // of its scene

  [[nodiscard]] std::array<Vec3, 3> corners(std::size_t place) const {
    return corners_of(level->scene, level->scene.triangles[triangles[place]]);
  }
};

// A level, tile by tile. Not all of it need be in memory.
class TiledLevel {
 public:
  virtual ~TiledLevel() = default;

  // Null if nothing reaches the tile. Any thread may ask, and the answer stays.
  [[nodiscard]] virtual const TileFaces* faces_in(TileKey key) const = 0;
};

// A level in memory, which must outlive it, sorted into tiles.
class Tiling final : public TiledLevel {
 public:
  Tiling(const Level& level, const TileLayout& layout, int threads = 1);

  // In order.
  [[nodiscard]] const std::vector<TileFaces>& tiles() const { return tiles_; }
  [[nodiscard]] const TileFaces* faces_in(TileKey key) const override;

 private:
  std::vector<TileFaces> tiles_;
};

// The tally of all the level's triangles, as those of one tile.
TileFaces all_faces_in(TileKey key, const Level& level);

Array<GridTriangle> grid_triangles(const TileFaces& faces, const TileLayout& layout,
                                   Memory* memory);

}  // namespace navkiln
