#pragma once

#include <array>
#include <navkiln/geometry.hpp>
#include <navkiln/kit/lanes.hpp>

namespace navkiln::walls {

using Lanes = kit::FloatLanes;
using kit::IntLanes, kit::least, kit::most;

inline Lanes lanes_of(double x, double y, double z, double w = 0) {
  return Lanes{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
               static_cast<float>(w)};
}
inline Lanes lanes_of(Vec3 point) { return lanes_of(point.x, point.y, point.z); }

// Bounds that are compared in vector lanes. Rounding to floats keeps the order of two values, or
// makes them equal.
struct Box {
  Lanes low{};
  Lanes high{};

  static Box of(const Bounds& bounds) { return {lanes_of(bounds.low), lanes_of(bounds.high)}; }
  static Box of(const std::array<Vec3, 3>& triangle) {
    const Lanes a = lanes_of(triangle[0]);
    const Lanes b = lanes_of(triangle[1]);
    const Lanes c = lanes_of(triangle[2]);
    return {least(least(a, b), c), most(most(a, b), c)};
  }

  [[nodiscard]] Box widened(float margin) const {
    const Lanes aside{margin, 0, margin, 0};
    return {low - aside, high + aside};
  }
  [[nodiscard]] Box between(double bottom, double top) const {
    Box box = *this;
    box.low[1] = static_cast<float>(bottom);
    box.high[1] = static_cast<float>(top);
    return box;
  }

  [[nodiscard]] bool touches(const Box& other) const {
    return !kit::any((low > other.high) | (other.low > high));
  }
};

}  // namespace navkiln::walls
