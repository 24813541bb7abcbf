#pragma once

#include "mesh_lookup.hpp"

namespace navkiln {

// The points between the ends of a straight walk at which the height detail bends, in order.
// `crossed` are the walk's portals.
Array<Vec3> slope_changes(const MeshLookup& queries, const MeshPoint& from, const MeshPoint& to,
                          const Corridor& crossed, Memory* memory);

}  // namespace navkiln
