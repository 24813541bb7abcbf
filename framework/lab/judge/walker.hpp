#pragma once

#include "ground.hpp"
#include "verdict.hpp"

namespace navkiln::judge {

// The rules of the body and the brink. It walks the ground from the agent's feet in straight lines,
// so each step is measured where it is, and what can be walked up is no obstacle.
class Walker {
 public:
  // `feet` is on the ground, which must outlive the walker.
  Walker(const Ground& ground, const Agent& agent, Vec3 feet, double reach);

  // The shortest walk in any direction.
  Clearance clearance();

 private:
  // A straight piece of a walk.
  struct Leg {
    double start_y = 0;
    Station end;
  };

  void walk_to_obstacles();
  void walk_in_a_fan();
  void walk_past_corners();

  [[nodiscard]] double angle_to(Vec3 point) const;
  Clearance walk(double angle);
  Clearance shortest_walk_near(double angle, double spread, Clearance shortest);
  [[nodiscard]] std::optional<Leg> next_leg(Station from) const;

  const Ground& ground_;
  Vec3 feet_;
  double ceiling_;
  double spacing_;  // of the first walks' ends: no pit that is more than a crack fits between two
  double length_;   // of a walk. It ends beyond the reach, to find corners that point into it
  FaceList faces_;
  Section section_;
  Clearance shortest_;
};

}  // namespace navkiln::judge
