#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "seam_matching.hpp"
#include "tile_store.hpp"

namespace navkiln {

// Follows one agent's islands from tile to tile before they are stitched, as far as it takes to
// tell whether they are small.
class SmallIslands {
 public:
  // An island is small if its area is under `limit`, which counts cells.
  SmallIslands(const TileStore& tiles, std::size_t agent, double limit)
      : store_(tiles), agent_(agent), limit_(limit) {}

  // Adds the tiles of each small island that has a part in this one.
  void add_tiles_of_small(TileKey key, std::set<TileKey>& tiles) { add_tiles(key, false, tiles); }

  // The same, and for each other island there enough tiles to show that it is not small.
  void add_tiles_to_judge(TileKey key, std::set<TileKey>& tiles) { add_tiles(key, true, tiles); }

 private:
  // An island's part in one tile.
  using Patch = std::pair<TileKey, IslandId>;

  struct Patches {
    std::shared_ptr<const BakedTile> tile;
    std::vector<IslandId> of_seam;
    Table<IslandId, double> areas;
    std::array<std::optional<std::vector<SeamMatch>>, 4> borders;  // by side, once they are matched
  };

  void add_tiles(TileKey key, bool of_all, std::set<TileKey>& tiles);
  Patches& patches_in(TileKey key);
  std::vector<Patch> neighbours_of(Patch patch);

  const TileStore& store_;
  std::size_t agent_;
  double limit_;
  std::map<TileKey, Patches> patches_;
};

}  // namespace navkiln
