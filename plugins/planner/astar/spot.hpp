#pragma once

#include "landmarks.hpp"

namespace navkiln::astar {

// A point or a patch of ground, as the landmarks and the straight line see it.
struct Spot {
  Landmarks::Range range{};
  Vec3 centre;
  double radius = 0;
};

}  // namespace navkiln::astar
