#pragma once

#include <string>

namespace navkiln {

// Who walks: an upright cylinder, in level units.
struct Agent {
  std::string name;
  double radius = 0;
  double height = 0;
  double climb = 0;  // the highest step
  double slope = 0;  // the steepest floor, in degrees
};

}  // namespace navkiln
