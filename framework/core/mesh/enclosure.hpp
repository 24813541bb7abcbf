#pragma once

#include <navkiln/mesh_queries.hpp>

#include "wall_index.hpp"

namespace navkiln {

// A point beside a wall that hides a floor from it.
struct EnclosureRequest {
  Vec3 point;
  Vec3 away;  // from the wall: level, and of unit length
  double range = 0;
  double floor = 0;  // the hidden floor's height
};

// If it is not open, the point is inside a solid or outside the level.
struct Enclosure {
  bool is_open = false;
  double top = -infinity;  // of the solid, if it ends within the range on every side
};

// The back of a face may be the inside of a solid, or the other side of a wall with no thickness.
// Rays away from it tell which: in a solid, each leaves by another face before it meets the mesh.
Enclosure enclosure_of(const MeshQueries& queries, const WallIndex& walls,
                       const EnclosureRequest& request);

}  // namespace navkiln
