#pragma once

#include "version_state.hpp"

namespace navkiln::carving {

struct IslandChange {
  explicit IslandChange(Memory* memory) : lifted(memory), fresh(memory) {
    lifted.reserve(32);
    fresh.reserve(32);
  }

  // Makes a gap of it.
  void take_out(VersionState& state, PolygonId polygon) {
    lifted.push_back(polygon);
    state.lineages.write(polygon).island = {};
    state.polygons.write(polygon) = {};
  }

  // Leaves out the polygons that came and went again within one change.
  void forget_interim(const VersionState& before, const VersionState& state);

  Array<PolygonId> lifted;  // polygons that were taken out, by their numbers before the change
  Array<PolygonId> fresh;   // polygons that are on no island yet
};

// Makes the islands true again. Each place that changed is mended by itself: where its new pieces
// connect all that surrounds them, nothing else is looked at. Otherwise the work is in proportion
// to the way round, or to the smaller side.
void mend_islands(const VersionState& before, VersionState& state, const IslandChange& change,
                  Memory* memory);

}  // namespace navkiln::carving
