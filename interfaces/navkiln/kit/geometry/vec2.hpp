#pragma once

#include <navkiln/geometry.hpp>

namespace navkiln::kit {

// A point, an offset or a direction, seen from above.
struct Vec2 {
  double x = 0;
  double z = 0;
};

constexpr Vec2 on_ground(Vec3 point) { return {point.x, point.z}; }
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.z * factor}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.z * b.z; }
inline double norm(Vec2 a) { return std::sqrt(dot(a, a)); }
inline Vec2 normalized(Vec2 a) { return a * (1 / norm(a)); }

// Positive when `offset` is to the left of `ray`, as with `turn`.
constexpr double cross(Vec2 ray, Vec2 offset) { return ray.z * offset.x - ray.x * offset.z; }
constexpr Vec2 left_normal(Vec2 ray) { return {ray.z, -ray.x}; }

// How large `cross` can be for an offset that is within `distance` of the ray's line.
inline double cross_tolerance(Vec2 ray, double distance) {
  return distance * std::max(std::abs(ray.x), std::abs(ray.z));
}

// The directions from `right` counter-clockwise to `left`: at most half a turn.
struct Cone {
  Vec2 right;
  Vec2 left;

  [[nodiscard]] bool holds(Vec2 offset, double epsilon) const {
    return cross(right, offset) >= -cross_tolerance(right, epsilon) &&
           cross(left, offset) <= cross_tolerance(left, epsilon);
  }
};

}  // namespace navkiln::kit
