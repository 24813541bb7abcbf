#pragma once

#include <navkiln/geometry.hpp>
#include <vector>

namespace navkiln {

// A flat piece of one of the level's walls. It is a segment at each height from `bottom` to `top`,
// and faces to the left of the way from its start to its end, seen from above.
struct WallPanel {
  struct Segment {
    float start_x = 0;
    float start_z = 0;
    float end_x = 0;
    float end_z = 0;

    bool operator==(const Segment&) const = default;
  };

  float bottom = 0;
  float top = 0;
  Segment at_bottom;
  Segment at_top;

  bool operator==(const WallPanel&) const = default;
};

// The walls that no snap passes through.
struct WallPanels {
  Vec3 origin;  // the panels' coordinates count from here, so that floats are fine enough
  std::vector<WallPanel> panels;

  bool operator==(const WallPanels&) const = default;
};

}  // namespace navkiln
