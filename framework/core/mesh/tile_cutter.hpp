#pragma once

#include <map>
#include <vector>

#include "mesh_tile.hpp"

namespace navkiln {

// Cuts a mesh into tiles, one at a time. The mesh must be sound, and outlive it.
class TileCutter {
 public:
  TileCutter(const NavMesh& mesh, TileGrid grid);

  // Of the tiles that hold anything, in order.
  [[nodiscard]] std::vector<TileKey> keys() const;

  // Any other tile is empty. The first also gets the numbers of what no polygon uses.
  [[nodiscard]] MeshTile cut(TileKey key, TileNumbers* numbers = nullptr);

 private:
  struct Members {
    std::vector<PolygonId> polygons;
    std::vector<std::uint32_t> panels;
    std::vector<std::uint32_t> links;
  };

  void place_panel(std::uint32_t panel);
  void copy_polygons(const Members& members, MeshTile& tile, TileNumbers& numbers);
  void copy_unused(MeshTile& tile, TileNumbers& numbers) const;

  const NavMesh& mesh_;
  TileGrid grid_;
  std::map<TileKey, Members> members_;

  // The numbers in the tile that is being cut, or none.
  Table<PolygonId, PolygonId> polygon_in_tile_;
  Table<VertexId, VertexId> vertex_in_tile_;
  Table<PointId, PointId> point_in_tile_;
};

// The box of a panel in the world.
inline Bounds bounds_of(const WallPanel& panel, Vec3 origin) {
  Bounds box;
  for (const WallPanel::Segment& segment : {panel.at_bottom, panel.at_top}) {
    box.add(origin + Vec3{segment.start_x, panel.bottom, segment.start_z});
    box.add(origin + Vec3{segment.end_x, panel.top, segment.end_z});
  }
  return box;
}

}  // namespace navkiln
