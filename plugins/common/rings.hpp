#pragma once

#include <navkiln/geometry.hpp>
#include <span>

// Predicates on segments and closed rings, seen from above.
namespace navkiln::kit {

// Whether `point` lies on the segment, its ends included.
inline bool on_segment(Vec3 point, Vec3 a, Vec3 b) {
  return turn(a, b, point) == 0 && ground_dot(a - point, b - point) <= 0;
}

// Whether each segment passes through the inside of the other.
inline bool segments_cross(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto opposite = [](double p, double q) { return (p < 0 && q > 0) || (p > 0 && q < 0); };
  return opposite(turn(a, b, c), turn(a, b, d)) && opposite(turn(c, d, a), turn(c, d, b));
}

// Whether `target` lies strictly inside the angle on the left of the way before, corner, after.
inline bool points_inward(Vec3 before, Vec3 corner, Vec3 after, Vec3 target) {
  const bool left_of_arrival = turn(before, corner, target) > 0;
  const bool left_of_departure = turn(corner, after, target) > 0;
  return turn(before, corner, after) > 0 ? left_of_arrival && left_of_departure
                                         : left_of_arrival || left_of_departure;
}

// Whether a ring winds round `point`, or passes through it.
inline bool encloses(std::span<const Vec3> ring, Vec3 point) {
  int winding = 0;
  Vec3 from = ring.back();
  for (const Vec3& to : ring) {
    if (on_segment(point, from, to)) return true;
    if (from.x <= point.x && point.x < to.x && turn(from, to, point) > 0) ++winding;
    if (to.x <= point.x && point.x < from.x && turn(from, to, point) < 0) --winding;
    from = to;
  }
  return winding != 0;
}

inline double ground_distance_to_segment(Vec3 point, Vec3 a, Vec3 b) {
  return ground_distance(point, nearest_on_segment(point, a, b));
}

}  // namespace navkiln::kit
