#pragma once

#include <functional>
#include <vector>

#include "box_tree.hpp"
#include "coarse_graph.hpp"

namespace navkiln::streaming {

// In order, and each once.
using TileSet = std::vector<TileId>;

void add_tiles(const TileSet& more, TileSet& tiles);

// Of every height, round a point or two.
Bounds column_round(Vec3 one, Vec3 other, double margin);

// Seen from above. It is 0 inside.
double distance_to_box(Vec3 point, const Bounds& box);

// Where one agent's tiles are.
class TileDirectory {
 public:
  TileDirectory(Overview overview, TileGrid grid);

  [[nodiscard]] const Overview& overview() const { return overview_; }
  [[nodiscard]] const TileSummary& operator[](TileId tile) const { return overview_.tiles[tile]; }
  [[nodiscard]] std::size_t size() const { return overview_.tiles.size(); }
  [[nodiscard]] TileGrid grid() const { return grid_; }

  // Round its square and its polygons, and of every height.
  [[nodiscard]] Bounds box_of(TileId tile) const;

  // Those whose boxes touch `region`, and are accepted.
  using Accepts = std::function<bool(const Bounds& box)>;
  [[nodiscard]] TileSet touching(const Bounds& region, const Accepts& accepts = {}) const;

  // Those that may come within `reach`, seen from above, of a point or a line.
  [[nodiscard]] TileSet near(Vec3 point, double reach) const;
  [[nodiscard]] TileSet along(Vec3 from, Vec3 to, double reach) const;

 private:
  [[nodiscard]] double slack() const { return grid_.side / 1024; }
  [[nodiscard]] std::vector<Bounds> list_overhanging();

  Overview overview_;
  TileGrid grid_;
  std::vector<TileId> overhanging_;  // by more than the slack, as those of an import do
  BoxTree overhangs_;
};

}  // namespace navkiln::streaming
