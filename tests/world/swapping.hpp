#pragma once

#include <gmock/gmock.h>

#include <map>
#include <navkiln/world.hpp>
#include <set>

#include "mesh_builder.hpp"
#include "tile_cutter.hpp"
#include "timeline.hpp"

namespace navkiln::test {

using Tiles = std::map<TileKey, std::shared_ptr<const MeshTile>>;

inline Tiles tiles_of(const NavMesh& mesh, TileGrid grid) {
  TileCutter cutter(mesh, grid);
  Tiles tiles;
  for (const TileKey key : cutter.keys()) {
    MeshTile tile = cutter.cut(key);
    tile.mesh.links.clear();
    tiles[key] = std::make_shared<const MeshTile>(std::move(tile));
  }
  return tiles;
}

inline std::shared_ptr<const MeshTile> empty_tile(TileKey key) {
  return std::make_shared<const MeshTile>(MeshTile{.key = key});
}

// Panels count from an origin that moves with the level's bounds.
inline bool have_the_same_walls(const NavMesh& one, const NavMesh& other) {
  return std::ranges::equal(
      one.walls.panels, other.walls.panels, [&](const auto& a, const auto& b) {
        const Bounds box = bounds_of(a, one.walls.origin);
        const Bounds rival = bounds_of(b, other.walls.origin);
        return distance(box.low, rival.low) + distance(box.high, rival.high) < 0.01;
      });
}

// The links of `after`, and those of its tiles whose polygons or walls differ from `before`.
inline TileSwap swap_between(const NavMesh& before, const NavMesh& after, TileGrid grid) {
  TileSwap swap{.grid = grid, .links = std::make_shared<const std::vector<Link>>(after.links)};
  Tiles old = tiles_of(before, grid);
  for (const auto& [key, tile] : tiles_of(after, grid)) {
    const auto known = old.extract(key);
    if (!known || summarize(known.mapped()->mesh).hash != summarize(tile->mesh).hash ||
        !have_the_same_walls(known.mapped()->mesh, tile->mesh)) {
      swap.tiles.push_back(tile);
    }
  }
  for (const auto& [key, tile] : old) swap.tiles.push_back(empty_tile(key));
  return swap;
}

inline std::shared_ptr<const Version> apply(World& world, const TileSwap& swap,
                                            const std::vector<WorldEdit>& edits = {}) {
  return Timeline::of(world).apply(edits, {}, &swap);
}

inline MeshSet with_mesh(MeshSet meshes, NavMesh mesh) {
  meshes.meshes = {std::make_shared<const NavMesh>(std::move(mesh))};
  return meshes;
}

inline MeshSet emptied(const MeshSet& meshes) {
  return with_mesh(meshes, empty_like(*meshes.mesh()));
}

inline std::string hash_of(const WorldView& world) {
  return summarize(*world.edited_mesh().mesh).hash;
}

// The flat copy is valid, and the version has the islands that its edges make.
inline void expect_sound(World& world) {
  const auto version = Timeline::of(world).newest();
  const FlatCopy flat = version->mesh().flatten();
  ASSERT_THAT(validate(flat.mesh), testing::IsEmpty());
  std::set<std::pair<IslandId, IslandId>> pairs;
  std::set<IslandId> islands;
  for (const PolygonId polygon : flat.mesh.polygons.ids()) {
    const IslandId island = version->mesh().island(flat.to_version[polygon]);
    ASSERT_LT(island.value, version->mesh().island_limit());
    pairs.emplace(island, flat.mesh.polygons[polygon].island);
    islands.insert(island);
  }
  EXPECT_EQ(pairs.size(), flat.mesh.island_count);
  EXPECT_EQ(islands.size(), flat.mesh.island_count);
}

}  // namespace navkiln::test
