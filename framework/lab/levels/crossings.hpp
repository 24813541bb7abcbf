#pragma once

#include <string>

#include "builder.hpp"
#include "random.hpp"

// What lies between two rooms of an obstacle course.
namespace navkiln::levels {

inline constexpr double wall_height = 3;
inline constexpr double floor_depth = 0.5;
inline constexpr double least_barrier = 0.43;  // the lowest step that is surely too high

// The height of a step that is surely climbed.
inline double low_step(Random& random) { return random.between(0.03, 0.37); }

struct Crossing {
  Vec3 end;  // where the next room's floor starts
  bool open = false;
  std::string name;
};

// Builds a random one from the origin along +X, between rooms that are `width` wide.
Crossing add_crossing(double width, Builder& builder, Random& random);

}  // namespace navkiln::levels
