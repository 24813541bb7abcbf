#pragma once

#include "file_index.hpp"

namespace navkiln {

// Puts a file's tiles together again, as the very mesh that was cut. Throws `Error` if they do not
// fit.
class MeshAssembler {
 public:
  MeshAssembler(NavMesh empty, const MeshSize& size);

  void add(const MeshTile& tile, const TileNumbers& numbers);

  // With `lacks_tiles`, the edges that led to those become walls.
  NavMesh finish(WallPanels walls, bool lacks_tiles) &&;

 private:
  void add_polygon(const NavMesh& part, PolygonId polygon, const TileNumbers& numbers);

  NavMesh mesh_;
};

}  // namespace navkiln
