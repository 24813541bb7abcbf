#include "whole_finishing.hpp"

#include "record_keeping.hpp"
#include "tile_cutter.hpp"
#include "tile_geometry.hpp"

namespace navkiln {
namespace {

BakedTiles all_baked(const BakedLevel& base, const LevelState& state) {
  BakedTiles tiles;
  for (const auto& [key, block] : base.meshes.record->baked) {
    if (state.tiles.find(key) == nullptr)
      tiles.emplace_hint(tiles.end(), key, base.tiles.baked(key));
  }
  state.tiles.for_each([&](const EditedTile& tile) {
    if (tile.baked) tiles.emplace(tile.key, tile.baked);
  });
  return tiles;
}

RecordBlocks all_geometry(const BakedLevel& base, const LevelState& state) {
  RecordBlocks geometry = base.meshes.record->geometry;
  state.tiles.for_each([&](const EditedTile& tile) {
    geometry.erase(tile.key);
    if (tile.level) geometry.emplace(tile.key, encode_geometry(tile.level->faces));
  });
  return geometry;
}

LevelOutline outline_of(const BakedLevel& base, const LevelState& state) {
  LevelOutline outline = base.outline;
  Level& level = outline.level;
  level.face_areas.bounds = state.bounds;
  level.amount = state.amount;
  outline.parted_tiles = *state.parted_tiles;
  std::set<std::string> areas(level.area_names.begin(), level.area_names.end());
  state.tiles.for_each([&](const EditedTile& tile) {
    if (tile.level)
      areas.insert(tile.level->level.area_names.begin(), tile.level->level.area_names.end());
  });
  level.area_names = area_list(std::move(areas));
  state.parts.for_each([&](const EditedPart& part) {
    outline.parts.erase(part.name);
    if (!part.bounds.empty()) outline.parts.emplace(part.name, part.bounds);
  });
  return outline;
}

bool have_same_ground(MeshTile one, MeshTile other) {
  one.mesh.links.clear();
  other.mesh.links.clear();
  return one.portals == other.portals && summarize(one.mesh).hash == summarize(other.mesh).hash;
}

}  // namespace

Finished finish_whole(const BakedLevel& base, const LevelState& state, StageContext& context) {
  Level level = outline_of(base, state).level;
  if (base.recipe.island_limit() == infinity)
    add_all_geometry(all_geometry(base, state), base.layout, level);
  const BakedTiles tiles = all_baked(base, state);
  return finish_meshes({base.recipe, base.layout, level, tiles, joined_walls(tiles, base.layout),
                        "the edited level", false, nullptr, true},
                       context);
}

std::shared_ptr<const BakeRecord> record_of(const BakedLevel& base, const LevelState& state) {
  return make_record(base.recipe, base.layout, {}, all_baked(base, state),
                     all_geometry(base, state), outline_of(base, state));
}

TileSwap swap_between(const NavMesh& before, const NavMesh& after, TileGrid grid,
                      const std::set<TileKey>& rebaked) {
  TileSwap swap{grid};
  if (before.links != after.links)
    swap.links = std::make_shared<const std::vector<Link>>(after.links);
  TileCutter old_tiles(before, grid);
  TileCutter new_tiles(after, grid);
  std::set<TileKey> keys = rebaked;
  for (const TileCutter* cutter : {&old_tiles, &new_tiles}) {
    for (const TileKey key : cutter->keys()) keys.insert(key);
  }
  for (const TileKey key : keys) {
    MeshTile tile = new_tiles.cut(key);
    if (!rebaked.contains(key) && have_same_ground(old_tiles.cut(key), tile)) continue;
    swap.tiles.push_back(std::make_shared<const MeshTile>(std::move(tile)));
  }
  return swap;
}

}  // namespace navkiln
