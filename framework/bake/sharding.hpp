#pragma once

#include <navkiln/shard.hpp>
#include <span>

#include "tiling.hpp"

namespace navkiln {

// A shard's tiles among all of a level's, which are in order. They are a run of rows, and about as
// much work as another's.
std::span<const TileTally> share_of(std::span<const TileTally> tiles, Shard shard,
                                    const TileLayout& layout);

void require_valid(Shard shard);

}  // namespace navkiln
