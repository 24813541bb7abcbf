#pragma once

#include <navkiln/geometry.hpp>

namespace navkiln::kit {

// A point, an offset or a direction, seen from above.
struct Flat {
  double x = 0;
  double z = 0;
};

constexpr Flat flat(Vec3 point) { return {point.x, point.z}; }
constexpr Flat operator+(Flat a, Flat b) { return {a.x + b.x, a.z + b.z}; }
constexpr Flat operator-(Flat a, Flat b) { return {a.x - b.x, a.z - b.z}; }
constexpr Flat operator*(Flat a, double factor) { return {a.x * factor, a.z * factor}; }
constexpr double along(Flat ray, Flat offset) { return ray.x * offset.x + ray.z * offset.z; }
inline double norm(Flat a) { return std::sqrt(along(a, a)); }
inline Flat unit(Flat a) { return a * (1 / norm(a)); }

// Positive when `offset` is to the left of `ray`, as with `turn`.
constexpr double leftward(Flat ray, Flat offset) { return ray.z * offset.x - ray.x * offset.z; }
constexpr Flat turned_left(Flat ray) { return {ray.z, -ray.x}; }

// How large `leftward` can be for an offset that is within `distance` of the ray's line.
inline double slack_of(Flat ray, double distance) {
  return distance * std::max(std::abs(ray.x), std::abs(ray.z));
}

// The directions from `right` counter-clockwise to `left`: at most half a turn.
struct Cone {
  Flat right;
  Flat left;

  [[nodiscard]] bool holds(Flat offset, double epsilon) const {
    return leftward(right, offset) >= -slack_of(right, epsilon) &&
           leftward(left, offset) <= slack_of(left, epsilon);
  }
};

}  // namespace navkiln::kit
