#pragma once

#include "island_mending.hpp"
#include "tile_laying.hpp"

// What a change of the ground means for the rest of a version.
namespace navkiln::carving {

// The polygons that stay, but must be carved anew. `state` still has the old ground.
Array<PolygonId> polygons_to_carve_anew(const VersionState& state, const GroundChange& change,
                                        Budget& budget, Memory* memory);

// The links whose ends may snap to other places. `state` still has the old ground.
Array<const Entry*> links_to_snap_anew(const VersionState& state, const GroundChange& change,
                                       Memory* memory);

// Puts the new ground into the version's tables. No shape may be on what is lifted or altered. An
// altered polygon that a neighbour's shapes keep in pieces is joined once those are laid again.
void install_ground(VersionState& state, const GroundChange& change, IslandChange& islands);

}  // namespace navkiln::carving
