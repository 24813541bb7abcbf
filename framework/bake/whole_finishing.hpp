#pragma once

#include <navkiln/mesh_set.hpp>

#include "finishing.hpp"
#include "level_state.hpp"
#include "mesh_tile.hpp"

// The meshes of an edited level, in time that grows with the whole of it.
namespace navkiln {

Finished finish_whole(const BakedLevel& base, const LevelState& state, StageContext& context);

std::shared_ptr<const BakeRecord> record_of(const BakedLevel& base, const LevelState& state);

// Of the tiles in which two meshes differ. Only those that were rebaked can differ in their walls.
TileSwap swap_between(const NavMesh& before, const NavMesh& after, TileGrid grid,
                      const std::set<TileKey>& rebaked);

}  // namespace navkiln
