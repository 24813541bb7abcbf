#pragma once

#include <memory>
#include <navkiln/nav_mesh.hpp>
#include <navkiln/tiles.hpp>
#include <vector>

namespace navkiln {

// The part of a finished mesh that lies in one square: what a file stores, and a world swaps.
struct MeshTile {
  TileKey key;

  // The polygons whose centres are in the square, in the whole mesh's order, with the walls that
  // touch the square and the links that end in it. Its numbers are its own.
  NavMesh mesh;

  // The edges that lead to other tiles, in order. In `mesh` they have no neighbour. The other tile
  // has the same edge the other way round, with exactly the same ends.
  std::vector<CornerId> portals;
};

// New ground for a world. Each tile takes the place of all that is in its square, so an empty one
// clears that. The tiles' own links are ignored.
struct TileSwap {
  TileGrid grid;  // the same for as long as any swap is in force
  std::vector<std::shared_ptr<const MeshTile>> tiles;
  std::shared_ptr<const std::vector<Link>> links;  // all the baked ones, in order, if they change
};

// The numbers that a tile's parts have in the whole mesh.
struct TileNumbers {
  struct OfPolygon {
    PolygonId polygon;
    CornerId first_corner;
    TriangleId first_triangle;
  };
  struct OfPortal {
    CornerId corner;  // in the tile
    PolygonId neighbour;
    CornerId twin;
  };

  std::vector<OfPolygon> polygons;
  std::vector<OfPortal> portals;
  std::vector<VertexId> vertices;
  std::vector<PointId> points;
  std::vector<std::uint32_t> links;
};

// Whether `TileGrid::key_at` could give it.
inline bool is_in_range(TileKey key) {
  constexpr std::int64_t farthest = 1LL << 52;
  return std::min(key.x, key.z) >= -farthest && std::max(key.x, key.z) <= farthest;
}

// Calls `visit(key)` for each square from `first` to `last`, row by row.
template <class Visit>
void for_each_key(TileKey first, TileKey last, const Visit& visit) {
  for (std::int64_t z = first.z; z <= last.z; ++z) {
    for (std::int64_t x = first.x; x <= last.x; ++x) visit(TileKey{x, z});
  }
}

// Calls `visit(key, value)` for each entry of a map of tiles in the squares from `first` to `last`.
template <class Tiles, class Visit>
void for_each_tile_in(Tiles& tiles, TileKey first, TileKey last, const Visit& visit) {
  for (auto tile = tiles.lower_bound(first); tile != tiles.end() && tile->first <= last;) {
    const TileKey key = tile->first;
    if (key.x < first.x || key.x > last.x) {
      tile = tiles.lower_bound({first.x, key.x < first.x ? key.z : key.z + 1});
    } else {
      visit(key, tile++->second);
    }
  }
}

}  // namespace navkiln
