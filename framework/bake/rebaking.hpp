#pragma once

#include <set>

#include "geometry_change.hpp"
#include "stage_context.hpp"

namespace navkiln {

// Bakes the tiles whose triangles have changed, and those whose shells have, into `state`. Gives
// their keys, and those of the tiles that are gone.
std::set<TileKey> rebake(const GeometryChange& change, const BakedLevel& base, LevelState& state,
                         carving::Budget& budget, int threads, Context& context);

}  // namespace navkiln
