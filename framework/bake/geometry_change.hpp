#pragma once

#include <navkiln/world_edit.hpp>
#include <set>
#include <span>
#include <vector>

#include "budget.hpp"
#include "level_state.hpp"

namespace navkiln {

// Of the budget. Baking a column takes about as long as that many steps of carving.
inline constexpr std::uint64_t steps_for_a_column = 16;

// What some edits did to a level's triangles.
struct GeometryChange {
  std::set<TileKey> tiles;
  std::vector<Bounds> regions;  // where each name was, and is

  // The triangles of those tiles that share a corner with a removed one or are new, by their
  // places. There are none unless such a corner is also that of a triangle which stays.
  std::vector<std::pair<TileKey, std::uint32_t>> welded;
};

// Puts the edits' triangles into `state`, which is a copy of `before`. The tiles are not baked yet.
GeometryChange change_geometry(std::span<const WorldEdit> edits, const BakedLevel& base,
                               const TileStore& before, LevelState& state, carving::Budget& budget,
                               Context& context);

}  // namespace navkiln
