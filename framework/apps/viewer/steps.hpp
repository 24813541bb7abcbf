#pragma once

#include <string>
#include <vector>

#include "subject.hpp"

namespace navkiln::viewer {

// Steps are shown in a square of this many cells a side, which bounds their size on any level.
inline constexpr int window_cells = 512;

// What each step of a bake made for the subject's agent.
struct Steps {
  std::vector<std::string> names;
  std::vector<std::string> packets;
  bool whole = true;  // the window holds all of the level
};

// Bakes the level of `outcome` again, and keeps the steps round `focus`.
Steps sketch_steps(const Subject& subject, const Outcome& outcome, Vec3 focus);

}  // namespace navkiln::viewer
