#pragma once

#include "ground.hpp"
#include "stretch.hpp"

namespace navkiln::walls {

// An edge, and a level direction in which one steps off it.
struct StepOff {
  Vec3 from;
  Vec3 to;
  kit::Vec2 way;  // of unit length
};

// A face in an edge's frame: X runs along the edge, Y up from it, and Z the way of the step, which
// need not be square to it. A tread is tilted level, to its height nearest the edge.
struct Beyond {
  std::array<Vec3, 3> corners;
  Bounds bounds;
  double descent = 0;  // of a tread's plane, from the edge to there
  bool is_tread = false;
  bool is_ground = false;  // it falls no more steeply than a floor, the way of the step

  // The stretch of the edge that its part inside a box spans. It has no length if there is none.
  [[nodiscard]] Stretch span_in(Stretch out, Stretch up) const;
};

class EdgeFrame {
 public:
  explicit EdgeFrame(const StepOff& step);

  [[nodiscard]] Beyond operator()(const Face& face, const Body& body) const;

  // The numbers of the faces that may reach into a box of this frame.
  std::span<const std::uint32_t> faces_in(Stretch along, Stretch out, Stretch up,
                                          Ground& ground) const;

 private:
  Vec3 origin_;
  Vec3 per_cell_;  // along the edge
  kit::Vec2 way_;
  double per_area_;
};

}  // namespace navkiln::walls
