#pragma once

#include <cstdint>
#include <navkiln/scene.hpp>
#include <string>
#include <vector>

#include "transforms.hpp"

namespace navkiln::levels {

// Two places where the agent can stand.
struct PlacePair {
  Vec3 from;
  Vec3 to;
  bool connected = false;
  std::string between;  // such as "a door 1.15 wide"
};

struct ObstacleCourse {
  Scene scene;
  std::vector<PlacePair> pairs;
};

// A row of rooms with pillars and platforms, at a random yaw and offset. Between each two is a
// door, a lintel, a fence, a kerb, a bevel, a leaning wall, stairs, a ramp, a bridge or a gap. It
// is for an agent of radius 0.5, height 2, climb 0.4 and slope 45. No size that decides a pair is
// within the tolerance of those limits.
ObstacleCourse obstacle_course(int rooms, std::uint64_t seed);

ObstacleCourse placed(ObstacleCourse course, const Placement& placement);

}  // namespace navkiln::levels
