#pragma once

#include <navkiln/geometry.hpp>

namespace navkiln::models {

// An affine transform: where a node's axes and origin lie in its parent's frame.
struct Placement {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin;

  [[nodiscard]] Vec3 direction(Vec3 local) const { return x * local.x + y * local.y + z * local.z; }
  [[nodiscard]] Vec3 point(Vec3 local) const { return origin + direction(local); }
  [[nodiscard]] bool mirrors() const { return dot(cross(x, y), z) < 0; }

  // As with matrices, `inner` acts first.
  Placement operator*(const Placement& inner) const {
    return {direction(inner.x), direction(inner.y), direction(inner.z), point(inner.origin)};
  }
};

// The placement that takes each axis where the linear function does.
template <class Function>
Placement linear(const Function& function) {
  return {function(Vec3{1, 0, 0}), function(Vec3{0, 1, 0}), function(Vec3{0, 0, 1})};
}

inline Placement translation(Vec3 offset) { return {.origin = offset}; }

inline Placement scaling(Vec3 by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }

// By the quaternion with that vector part and scalar part. It need not be of unit length.
inline Placement quaternion_rotation(Vec3 vector, double scalar) {
  const double norm = dot(vector, vector) + scalar * scalar;
  if (norm == 0) return {};
  return linear([&](Vec3 v) {
    const Vec3 twice = cross(vector, cross(vector, v) + v * scalar) * 2;
    return v + Vec3{twice.x / norm, twice.y / norm, twice.z / norm};
  });
}

}  // namespace navkiln::models
