#pragma once

#include <cstdint>
#include <navkiln/geometry.hpp>

namespace navkiln {

// The level's own frame, in which users give and get points. Stages see it turned so that Y is up.
// The turn keeps handedness, and loses no precision.
struct Frame {
  enum class Up : std::uint8_t { y, z };
  Up up = Up::y;

  [[nodiscard]] constexpr Vec3 from_level(Vec3 point) const {
    return up == Up::y ? point : Vec3{point.x, point.z, 0.0 - point.y};
  }
  [[nodiscard]] constexpr Vec3 to_level(Vec3 point) const {
    return up == Up::y ? point : Vec3{point.x, 0.0 - point.z, point.y};
  }
};

}  // namespace navkiln
