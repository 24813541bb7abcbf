#pragma once

#include "version_state.hpp"

namespace navkiln::carving {

// A patch's vertices inside one original edge, in the order of their stations.
std::span<const SeamVertex> seam_on(const Patch& patch, CornerId edge);

// Puts a patch's pieces into the tables, joined to each other. Their rim is still a wall, and they
// are on no island.
void lay_pieces(VersionState& state, PolygonId polygon, Patch& patch, Memory* memory);

}  // namespace navkiln::carving
