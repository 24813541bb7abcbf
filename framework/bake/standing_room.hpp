#pragma once

#include "level.hpp"

namespace navkiln {

// How much of a level's floor an agent has room on.
struct StandingRoom {
  double floor = 0;     // the area that the filters leave
  double clear = 0;     // the part of it that erosion leaves
  double headroom = 0;  // the median over that part
};

// Runs the first stages again, so it is for explaining a bake that failed. The areas of a large
// level are estimated from some of its tiles.
StandingRoom measure_standing_room(const Level& level, const Settings& settings,
                                   const Agent& agent);

}  // namespace navkiln
