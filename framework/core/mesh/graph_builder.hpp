#pragma once

#include <vector>

#include "coarse_graph.hpp"
#include "mesh_index.hpp"
#include "mesh_tile.hpp"

namespace navkiln {

// Works out the coarse graph of a whole mesh, tile by tile.
class GraphBuilder {
 public:
  // `keys` are those of its tiles, in order. `stored` is the set as a file's index gives it, with
  // its own numbers for area types. Both sets must outlive it.
  GraphBuilder(const MeshSet& set, const MeshSet& stored, std::size_t agent,
               const std::vector<TileKey>& keys);

  // Several threads may call it at once, for different tiles.
  TileWays add(TileId id, const MeshTile& tile, const TileNumbers& numbers);

  // Once all are added.
  [[nodiscard]] const Overview& overview() const { return overview_; }

 private:
  const NavMesh& mesh_;
  const NavMesh& stored_;
  const MeshIndex index_;
  const AreaCosts costs_;
  TileGrid grid_;
  Table<PolygonId, TileId> homes_;
  Table<TileId, std::vector<PassageId>> passages_;  // that start or end there
  Overview overview_;
};

}  // namespace navkiln
