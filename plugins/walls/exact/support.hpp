#pragma once

#include <navkiln/kit/geometry/vec2.hpp>

#include "beyond.hpp"
#include "ground.hpp"
#include "stretch_set.hpp"

namespace navkiln::walls {

// Finds where a step off an edge meets no ground. The drop is measured at the edge, so a ramp
// beyond it neither adds to it nor takes from it.
class SupportFinder {
 public:
  SupportFinder(Ground& ground, const Body& body, Memory* memory);

  // The parts of `wanted` beyond which the ground drops by more than the climb. They last until the
  // next call.
  std::span<const Stretch> find_drops(const StepOff& step, Stretch wanted);

 private:
  void add_plain_ground(const EdgeFrame& frame, Stretch wanted);
  void list_lower_faces(const EdgeFrame& frame, Stretch wanted);
  void add_narrow_ledges();
  void add_ground_past_bevels();
  void find_gaps(Stretch wanted);

  Ground& ground_;
  const Body& body_;
  Array<Beyond> lower_;
  StretchSet supported_;
  StretchSet maybe_;  // supported, if `others_` allow
  StretchSet others_;
  Array<Stretch> drops_;
};

}  // namespace navkiln::walls
