#pragma once

#include <cstdint>
#include <navkiln/frame.hpp>
#include <span>
#include <vector>

#include "tile_mesh.hpp"

namespace navkiln {

struct SeamId {
  std::uint32_t tile = 0;
  std::uint32_t index = 0;
};

// A stretch of a tile border on which two edges face each other over the same floors.
struct SeamMatch {
  SeamId low;  // the tile with the lesser coordinate
  SeamId high;
  double first = 0;
  double last = 0;
};

std::vector<SeamMatch> match_seams(std::span<const TileMesh* const> tiles);

// Throws if any cell of the seam is left without a partner, unless the walls are exact. `grid` and
// `frame` are for that message.
void require_partner(const TileMesh& tile, const Seam& seam, double matched_cells, const Grid& grid,
                     Frame frame);

}  // namespace navkiln
