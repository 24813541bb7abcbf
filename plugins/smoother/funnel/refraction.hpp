#pragma once

#include <navkiln/geometry.hpp>
#include <span>

namespace navkiln::funnel {

// A point that slides on a segment. A fixed one has a span of zero.
struct Waypoint {
  Vec3 start;
  Vec3 span;
  double rate = 0;  // the cost of a unit of length from the waypoint before
  double share = 0;

  double slope = 0;      // the cost's first derivative by `share`
  double stiffness = 0;  // its second
  double coupling = 0;   // its derivative by `share` and that of the waypoint before
  double move = 0;       // Newton's step
};

// Slides the waypoints to where the way through them all is cheapest. The first and the last are
// fixed.
void refract(std::span<Waypoint> chain);

}  // namespace navkiln::funnel
