#pragma once

#include <navkiln/kit/portable_math.hpp>
#include <numbers>

#include "chains.hpp"

// A wall that winds up round a thin post stays within any tolerance of a chord, and sweeps no point
// of its own storey. Yet an outline that loses one of its turns is the border of no surface.
namespace navkiln::chains {

// From one direction to another, counter-clockwise, in radians.
inline double angle_between(Vec3 from, Vec3 to) {
  return kit::atan2(turn({}, from, to), ground_dot(from, to));
}

// Whether a step heads 135 degrees or more away from the chord. No part winds round without one.
inline bool doubles_back(const Chain& part) {
  const Vec3 chord = part.points.back() - part.points.front();
  for (std::size_t i = 0; i < part.last(); ++i) {
    const Vec3 step = part.points[i + 1] - part.points[i];
    if (-ground_dot(chord, step) >= std::abs(turn({}, chord, step))) return true;
  }
  return false;
}

// Whether the corner between the chords of two parts stands for half a turn or more.
inline bool folds_over(const Chain& arriving, const Chain& leaving) {
  const Vec3 corner = leaving.points.front();
  const Vec3 last_step = corner - arriving.points[arriving.last() - 1];
  const Vec3 first_step = leaving.points[1] - corner;
  const double angle = angle_between(corner - arriving.points.front(), last_step) +
                       angle_between(last_step, first_step) +
                       angle_between(first_step, leaving.points.back() - corner);
  return std::abs(angle) > std::numbers::pi - 1e-9;
}

}  // namespace navkiln::chains
