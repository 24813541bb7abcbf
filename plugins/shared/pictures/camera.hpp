#pragma once

#include <algorithm>
#include <cmath>
#include <navkiln/geometry.hpp>
#include <numbers>

#include "picture.hpp"

namespace navkiln::pictures {

// A parallel view from above. Straight down, X runs to the right and Z downward. That is also right
// for a level with Z up, whose Y is our -Z.
class Camera {
 public:
  Camera() = default;
  Camera(double yaw_degrees, double pitch_degrees) {
    const double yaw = yaw_degrees * std::numbers::pi / 180;
    const double pitch = pitch_degrees * std::numbers::pi / 180;
    right_ = {std::cos(yaw), 0, -std::sin(yaw)};
    down_ = {std::sin(yaw) * std::sin(pitch), -std::cos(pitch), std::cos(yaw) * std::sin(pitch)};
  }

  // Makes the next `fit` keep this point in view.
  void include(Vec3 point) {
    if (seen_.empty()) origin_ = point;
    seen_.add(Vec3{dot(point - origin_, right_), dot(point - origin_, down_), 0});
  }

  // Zooms until the view fills that room one way, and returns the size that it takes.
  Spot fit(Spot room) {
    const Vec3 size = seen_.size();
    scale_ = std::min(room.x / size.x, room.y / size.y);
    if (!std::isfinite(scale_)) scale_ = 1;
    return {size.x * scale_, size.y * scale_};
  }

  void centre_on(Spot centre) {
    const Vec3 middle = lerp(seen_.low, seen_.high, 0.5);
    shift_ = {centre.x - middle.x * scale_, centre.y - middle.y * scale_};
  }

  [[nodiscard]] Spot operator()(Vec3 point) const {
    return {dot(point - origin_, right_) * scale_ + shift_.x,
            dot(point - origin_, down_) * scale_ + shift_.y};
  }

  // Pixels to a level unit.
  [[nodiscard]] double scale() const { return scale_; }

  // The direction toward a lamp above the viewer's left shoulder.
  [[nodiscard]] Vec3 light() const {
    const Vec3 toward = Vec3{0, 1.5, 0} - right_ + cross(right_, {0, 0.4, 0});
    return toward * (1 / length(toward));
  }

 private:
  Vec3 right_{1, 0, 0};
  Vec3 down_{0, 0, 1};
  Vec3 origin_;  // in the level, so that one far from zero keeps its precision
  Bounds seen_;
  double scale_ = 1;
  Spot shift_;
};

}  // namespace navkiln::pictures
