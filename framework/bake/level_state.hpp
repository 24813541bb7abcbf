#pragma once

#include <memory>
#include <navkiln/kit/pool.hpp>
#include <set>
#include <string>
#include <vector>

#include "level_outline.hpp"
#include "recipe.hpp"
#include "tile_store.hpp"

namespace navkiln {

// What all the states of an edited level share.
struct BakedLevel {
  BakedLevel(const MeshSet& baked, const Config& plugins);

  const MeshSet meshes;
  const Recipe recipe;
  const Settings placing;  // for triangles that are in the level's frame already
  const LevelOutline outline;
  const TileLayout layout;
  const std::uint64_t recipe_hash;
  const StoredTiles tiles;
  const kit::Pool<StageContext> contexts;
};

// A name whose triangles are not those of the file.
struct EditedPart {
  std::string name;
  Bounds bounds;  // empty if it has none
};

// All that edits change of a level. A copy shares nearly all of its memory.
struct LevelState {
  EditedTiles tiles;
  carving::SharedMap<std::string, EditedPart> parts;
  Bounds bounds;  // it may be wider than the triangles
  Amount amount;
  PremiseLimits limits;
  std::shared_ptr<const std::set<TileKey>> parted_tiles;
};

}  // namespace navkiln
