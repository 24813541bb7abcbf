#pragma once

#include <navkiln/kit/geometry/vec2.hpp>

#include "faces.hpp"

namespace navkiln::walls {

// An edge, and a level direction in which one steps off it.
struct StepOff {
  Vec3 from;
  Vec3 to;
  kit::Vec2 way;  // of unit length
};

// Distances along an edge, on the ground.
struct Stretch {
  double first = 0;
  double last = 0;
};

// Finds where a step off an edge meets no ground. The drop is measured at the edge, so a ramp
// beyond it neither adds to it nor takes from it.
class SupportFinder {
 public:
  SupportFinder(Faces& faces, const Body& body, Memory* memory)
      : faces_(faces), body_(body), near_(memory), far_(memory), bevels_(memory), drops_(memory) {}

  // The parts of `wanted` beyond which the ground drops by more than the climb. They last until the
  // next call.
  std::span<const Stretch> find_drops(const StepOff& step, Stretch wanted);

 private:
  struct Frame;

  void add(const Face& face, const Frame& frame);
  void add_ground_past_bevels();

  Faces& faces_;
  const Body& body_;
  Array<Stretch> near_;    // ground within a crack's width
  Array<Stretch> far_;     // ground within the radius
  Array<Stretch> bevels_;  // steep faces that lead down towards that
  Array<Stretch> drops_;
};

}  // namespace navkiln::walls
