#pragma once

#include <navkiln/mesh_set.hpp>
#include <span>
#include <vector>

#include "bakery.hpp"

namespace navkiln {

// The tiles of an earlier bake. Those that cannot be read are left out, and so are baked again.
BakedTiles tiles_kept_in(const MeshSet* earlier);

// For some of a level's tiles. An earlier one is in doubt unless all that its premises looked at is
// as it was.
std::vector<TileOrder> order_tiles(std::span<const TileTally> wanted, const BakedTiles& earlier,
                                   const TiledLevel& faces, const TileLayout& layout, Amount whole);

}  // namespace navkiln
