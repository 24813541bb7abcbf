#pragma once

#include <navkiln/mesh_set.hpp>

#include "level_outline.hpp"
#include "recipe.hpp"

// What a bake, or a join, leaves in a `MeshSet` beside the meshes.
namespace navkiln {

// A part also keeps the triangles if a pass may need them when the parts are joined.
bool keeps_geometry(const Recipe& recipe, Shard shard);

// `outline` is kept only in a part, or with `world.rebake`.
std::shared_ptr<const BakeRecord> make_record(const Recipe& recipe, const TileLayout& layout,
                                              Shard shard, const BakedTiles& tiles,
                                              RecordBlocks geometry, LevelOutline outline);

TileGrid stored_tiles(const TileLayout& layout);

}  // namespace navkiln
