#pragma once

#include <navkiln/kit/geometry/vec2.hpp>

#include "ground.hpp"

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
  SupportFinder(Ground& ground, const Body& body, Memory* memory)
      : ground_(ground),
        body_(body),
        near_(memory),
        far_(memory),
        bevels_(memory),
        ledges_(memory),
        deep_(memory),
        drops_(memory) {}

  // The parts of `wanted` beyond which the ground drops by more than the climb. They last until the
  // next call.
  std::span<const Stretch> find_drops(const StepOff& step, Stretch wanted);

 private:
  struct Frame;

  void add_level(const Face& face, const Frame& frame);
  void add_lower(const Face& face, const Frame& frame);
  void find_gaps(Stretch wanted);
  void add_ground_past_bevels();
  void add_last_ledges();

  Ground& ground_;
  const Body& body_;
  Array<Stretch> near_;    // ground within a crack's width
  Array<Stretch> far_;     // ground within the radius
  Array<Stretch> bevels_;  // steep faces that lead down towards that
  Array<Stretch> ledges_;  // lower ground that may be too narrow for a step
  Array<Stretch> deep_;    // ground that is one step too low
  Array<Stretch> drops_;
};

}  // namespace navkiln::walls
