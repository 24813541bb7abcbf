#pragma once

#include <algorithm>
#include <cmath>
#include <navkiln/geometry.hpp>

// Orientation, crossing and distance, seen from above.
namespace navkiln::kit {

// What rounding took from `a * b` (Dekker, 1971). Not every C library has an exact `fma`.
inline double error_of_product(double a, double b) {
  const auto head_of = [](double number) {
    const double scaled = number * (0x1p27 + 1);
    return scaled - (scaled - number);
  };
  const double a_head = head_of(a);
  const double b_head = head_of(b);
  const double a_tail = a - a_head;
  const double b_tail = b - b_head;
  return a_head * b_head - a * b + a_head * b_tail + a_tail * b_head + a_tail * b_tail;
}

// Like `turn`, but its sign is exact whenever the differences of the coordinates are.
inline double exact_turn(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 u = b - a;
  const Vec3 v = c - a;
  const double left = u.z * v.x;
  const double right = u.x * v.z;
  return left != right ? left - right : error_of_product(u.z, v.x) - error_of_product(u.x, v.z);
}

// Whether `point` lies on the segment, its ends included.
inline bool on_segment(Vec3 point, Vec3 a, Vec3 b) {
  return turn(a, b, point) == 0 && ground_dot(a - point, b - point) <= 0;
}

// Whether `point` lies in a counter-clockwise triangle, its border included.
inline bool in_triangle(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
  return turn(c, a, point) >= 0 && turn(a, b, point) >= 0 && turn(b, c, point) >= 0;
}

// Whether `target` lies strictly inside the angle on the left of the way before, corner, after.
inline bool points_inward(Vec3 before, Vec3 corner, Vec3 after, Vec3 target) {
  const bool left_of_arrival = turn(before, corner, target) > 0;
  const bool left_of_departure = turn(corner, after, target) > 0;
  return turn(before, corner, after) > 0 ? left_of_arrival && left_of_departure
                                         : left_of_arrival || left_of_departure;
}

// Whether the segments ab and cd cross: the ends of each lie on opposite sides of the other, and
// more than `margin` from its line.
inline bool segments_cross(Vec3 a, Vec3 b, Vec3 c, Vec3 d, double margin = 0) {
  const auto separates = [margin](Vec3 from, Vec3 to, Vec3 one, Vec3 other) {
    const auto [right, left] = std::minmax({turn(from, to, one), turn(from, to, other)});
    const double clearance = std::min(-right, left);
    return clearance > 0 && (margin == 0 || clearance > margin * ground_distance(from, to));
  };
  return separates(a, b, c, d) && separates(c, d, a, b);
}

inline double ground_distance_to_segment(Vec3 point, Vec3 a, Vec3 b) {
  return ground_distance(point, nearest_on_segment(point, a, b));
}

// Whether the segments ab and cd come within `distance` of each other.
inline bool segments_within(Vec3 a, Vec3 b, Vec3 c, Vec3 d, double distance) {
  // Segments on one line can seem to cross through rounding, so a crossing must be clear.
  return segments_cross(a, b, c, d, distance / 1024) ||
         std::min({ground_distance_to_segment(a, c, d), ground_distance_to_segment(b, c, d),
                   ground_distance_to_segment(c, a, b), ground_distance_to_segment(d, a, b)}) <=
             distance;
}

// The middle of an edge of a `NavMesh` or a `MeshView`.
template <class Mesh, class EdgeId>
Vec3 middle_of(const Mesh& mesh, EdgeId edge) {
  return lerp(mesh.start(edge), mesh.end(edge), 0.5);
}

}  // namespace navkiln::kit
