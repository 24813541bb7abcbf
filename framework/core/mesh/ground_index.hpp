#pragma once

#include <vector>

#include "laid_tiles.hpp"
#include "wall_index.hpp"

namespace navkiln {

// A polygon in the mesh or tile that it came with, which has its detail and its attributes.
struct Source {
  const NavMesh& mesh;
  PolygonId polygon;

  [[nodiscard]] IdRange<TriangleId> triangles() const { return mesh.surface.of_polygon[polygon]; }
  [[nodiscard]] std::array<Vec3, 3> corners(TriangleId id) const {
    return mesh.surface.corners(id);
  }

  // Round its corners and its detail.
  [[nodiscard]] Bounds box() const;
};

BoxTree polygon_tree(const NavMesh& mesh);

// Finds the ground: the uncarved polygons of an original mesh, and of any tiles that were laid in
// it. It also finds the originals that tiles have replaced. It owns nothing.
struct GroundIndex {
  const NavMesh* original = nullptr;
  const BoxTree* tree = nullptr;  // of the original's polygons
  const WallIndex* walls = nullptr;
  const LaidTiles* tiles = nullptr;  // if there are any
  double epsilon = 0;

  [[nodiscard]] Source source_of(PolygonId polygon) const {
    if (original->polygons.holds(polygon)) return {*original, polygon};
    const LaidTile& tile = tiles->tile_of(polygon);
    return {tile.source->mesh, PolygonId(polygon.value - tile.polygons.first.value)};
  }

  // The square that a polygon belongs to. There must be tiles.
  [[nodiscard]] TileKey key_of(PolygonId polygon) const {
    return original->polygons.holds(polygon) ? tiles->grid().key_at(original->centre(polygon))
                                             : tiles->tile_of(polygon).source->key;
  }

  // Calls `visit(polygon, box)` for each whose box touches `region`.
  template <class Visit>
  void for_each_touching(const Bounds& region, const Visit& visit) const {
    for_each_tree(region, [&](const BoxTree& boxes, PolygonId first) {
      boxes.for_each_box_touching(
          region, [&, first](std::uint32_t i, const Bounds& box) { visit(first + i, box); });
    });
  }

  // Calls `visit(polygon)`, as `BoxTree::for_each_nearest_first` does within each tile.
  template <class Visit>
  void for_each_nearest_first(const Bounds& region, Vec3 point, const double& reach_squared,
                              const Visit& visit) const {
    for_each_tree(region, [&](const BoxTree& boxes, PolygonId first) {
      boxes.for_each_nearest_first(region, point, reach_squared,
                                   [&, first](std::uint32_t i) { visit(first + i); });
    });
  }

 private:
  template <class Visit>
  void for_each_tree(const Bounds& region, const Visit& visit) const {
    visit(*tree, PolygonId(0));
    if (tiles == nullptr) return;
    tiles->for_each_touching(region,
                             [&](const LaidTile& tile) { visit(tile.tree, tile.polygons.first); });
  }
};

}  // namespace navkiln
