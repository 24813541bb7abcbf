#pragma once

#include <cmath>
#include <navkiln/kit/portable_math.hpp>
#include <navkiln/scene.hpp>

namespace navkiln {

// A turn about an upright axis, counter-clockwise from above, with Y up. One of 0 rounds nothing.
class MapTurn {
 public:
  MapTurn() = default;
  MapTurn(Vec3 pivot, double yaw) : pivot_(pivot), cos_(kit::cos(yaw)), sin_(kit::sin(yaw)) {}

  // From where a scene's map is baked, along the axes, to where it lies.
  explicit MapTurn(const Scene& scene) {
    if (scene.map) *this = {scene.map->origin, scene.map->yaw};
  }

  [[nodiscard]] bool is_none() const { return sin_ == 0; }

  [[nodiscard]] MapTurn inverse() const {
    MapTurn back = *this;
    back.sin_ = -sin_;
    return back;
  }

  Vec3 operator()(Vec3 point) const {
    if (is_none()) return point;
    const Vec3 offset = point - pivot_;
    return {pivot_.x + (offset.x * cos_ + offset.z * sin_), point.y,
            pivot_.z + (offset.z * cos_ - offset.x * sin_)};
  }

 private:
  Vec3 pivot_;
  double cos_ = 1;
  double sin_ = 0;
};

}  // namespace navkiln
