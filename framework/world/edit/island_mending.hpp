#pragma once

#include "version_state.hpp"

namespace navkiln::carving {

struct IslandChange {
  explicit IslandChange(Memory* memory) : fresh(memory), border(memory), touched(memory) {
    fresh.reserve(32);
    border.reserve(32);
    touched.reserve(32);
  }

  Array<PolygonId> fresh;   // polygons that are on no island yet
  Array<PolygonId> border;  // all others that have, or had, a neighbour in the change
  Array<IslandId> touched;  // those of the polygons that were taken out
};

// Makes the islands true again. Where the new pieces alone connect all that surrounds them, nothing
// else is looked at. Otherwise the work is in proportion to the way round, or to the smaller side.
void mend_islands(VersionState& state, IslandChange& change, Memory* memory);

}  // namespace navkiln::carving
