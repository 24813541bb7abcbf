#pragma once

#include "version_state.hpp"

namespace navkiln::carving {

struct SectorOfPatch {
  PolygonId polygon;
  const Patch& patch;
  const Sector& leaf;
};

// Puts a leaf's pieces into the tables, under the first of `numbers` and joined to each other.
// Their rim is still a wall, and they are on no island.
LaidPieces lay_sector(VersionState& state, const SectorOfPatch& sector,
                      std::span<const PolygonId> numbers, Memory* memory);

}  // namespace navkiln::carving
