#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "mesh_tile.hpp"
#include "panel_tree.hpp"

namespace navkiln {

// A tile in a world. Its polygons and corners have runs of the world's numbers, in their own order.
struct LaidTile {
  LaidTile(std::shared_ptr<const MeshTile> tile, IdRange<PolygonId> polygon_numbers,
           IdRange<CornerId> corner_numbers, std::vector<Area> area_numbers, double wall_tolerance);

  std::shared_ptr<const MeshTile> source;
  IdRange<PolygonId> polygons;
  IdRange<CornerId> corners;
  std::vector<Area> areas;  // the world's for each of its own, or `Area::blocked` if none has that
  BoxTree tree;             // of its polygons
  PanelTree panels;
};

// The tiles that have taken the place of parts of an original mesh.
class LaidTiles {
 public:
  using Visit = std::function<void(const LaidTile&)>;

  virtual ~LaidTiles() = default;

  [[nodiscard]] virtual const TileGrid& grid() const = 0;

  // Whether a tile stands in for the original in that square.
  [[nodiscard]] virtual bool has_replaced(TileKey key) const = 0;

  [[nodiscard]] virtual const LaidTile& tile_of(PolygonId laid) const = 0;

  // Those whose polygons or walls may touch `region`.
  virtual void for_each_touching(const Bounds& region, const Visit& visit) const = 0;
};

}  // namespace navkiln
