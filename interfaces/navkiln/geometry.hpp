#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

// Stages always see Y as up. "Ground" means seen from above: Y is ignored.
namespace navkiln {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, double factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 lerp(Vec3 a, Vec3 b, double t) { return a + (b - a) * t; }
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec3 a, Vec3 b) { return length(b - a); }
inline bool is_finite(Vec3 a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

constexpr double ground_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.z * b.z; }
constexpr double ground_distance_squared(Vec3 a, Vec3 b) { return ground_dot(b - a, b - a); }
inline double ground_distance(Vec3 a, Vec3 b) { return std::sqrt(ground_distance_squared(a, b)); }
constexpr bool same_ground(Vec3 a, Vec3 b) { return a.x == b.x && a.z == b.z; }

// Twice the ground area of the triangle. Positive when `c` is to the left of the way from `a` to
// `b`: the triangle is then counter-clockwise, and faces up. Exact for coordinates counted in
// cells.
constexpr double turn(Vec3 a, Vec3 b, Vec3 c) {
  return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

// The point of the segment from `a` to `b` that is nearest to `point` on the ground.
constexpr Vec3 nearest_on_segment(Vec3 point, Vec3 a, Vec3 b) {
  const double along = ground_dot(point - a, b - a);
  const double whole = ground_distance_squared(a, b);
  if (along <= 0) return a;
  return along >= whole ? b : lerp(a, b, along / whole);
}

// The height of a triangle's plane above or below `point`.
constexpr double height_on_plane(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
  return a.y + (turn(a, point, c) * (b.y - a.y) + turn(a, b, point) * (c.y - a.y)) / turn(a, b, c);
}

// An axis-aligned box. It starts empty.
struct Bounds {
  Vec3 low{infinity, infinity, infinity};
  Vec3 high{-infinity, -infinity, -infinity};

  constexpr void add(Vec3 point) { add(Bounds{point, point}); }
  constexpr void add(const Bounds& box) {
    low = {std::min(low.x, box.low.x), std::min(low.y, box.low.y), std::min(low.z, box.low.z)};
    high = {std::max(high.x, box.high.x), std::max(high.y, box.high.y),
            std::max(high.z, box.high.z)};
  }
  [[nodiscard]] constexpr bool empty() const { return low.x > high.x; }
  [[nodiscard]] constexpr Vec3 size() const { return high - low; }
  [[nodiscard]] constexpr Bounds grown(Vec3 margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] constexpr bool touches(const Bounds& box) const {
    return low.x <= box.high.x && box.low.x <= high.x && low.z <= box.high.z &&
           box.low.z <= high.z && low.y <= box.high.y && box.low.y <= high.y;
  }
};

}  // namespace navkiln
