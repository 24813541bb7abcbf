#pragma once

#include "version_state.hpp"

namespace navkiln::carving {

// The ground after a swap, and how it differs from the one before.
struct GroundChange {
  explicit GroundChange(Memory* memory)
      : lifted(memory),
        laid(memory),
        altered(memory),
        regions(memory),
        gone(memory),
        unused(memory) {}

  std::shared_ptr<const TiledGround> ground;  // null if it is the original again
  Array<PolygonId> lifted;
  Array<PolygonId> laid;
  Array<PolygonId> altered;  // those that stay, but have other neighbours or vertices; in order
  Array<Bounds> regions;     // of every height, round each square and its old and new polygons

  // They still hold the version's numbers and area types.
  Array<const LaidTile*> gone;
  Array<VertexId> unused;  // in order
};

// Works out the new ground. It takes numbers and area types from `state`, and sets the new vertices
// there, but leaves its polygons as they are. Throws `Error` for a bad swap.
GroundChange lay_tiles(VersionState& state, const TileSwap& swap, Memory* memory);

}  // namespace navkiln::carving
