#pragma once

#include <memory>
#include <navkiln/nav_mesh.hpp>
#include <set>
#include <string>
#include <vector>

#include "baked_tile.hpp"
#include "dump.hpp"
#include "recipe.hpp"

namespace navkiln {

struct FinishRequest {
  const Recipe& recipe;
  const TileLayout& layout;
  const Level& level;  // it needs its triangles only if a pass does
  const BakedTiles& tiles;
  const WallPanels& walls;
  std::string source;  // names the level in messages
  bool check = false;
  Dump* dump = nullptr;
  bool may_be_empty = false;
};

struct Finished {
  std::vector<std::shared_ptr<const NavMesh>> meshes;
  std::set<TileKey> parted_tiles;  // which lost a polygon where two storeys touched
};

// Stitches all the tiles of a level into a mesh for each agent, and takes that through the passes.
Finished finish_meshes(const FinishRequest& request, StageContext& context);

WallPanels joined_walls(const BakedTiles& tiles, const TileLayout& layout);

}  // namespace navkiln
