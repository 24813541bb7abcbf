#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <navkiln/geometry.hpp>

namespace navkiln::walls {

// Bounds that are compared in vector lanes. Rounding to floats keeps the order of two values, or
// makes them equal.
class Box {
 public:
  Box() = default;
  explicit Box(const Bounds& box) : low_(lanes_of(box.low)), high_(lanes_of(box.high)) {}

  [[nodiscard]] bool touches(const Box& other) const {
    const auto apart = (low_ > other.high_) | (other.low_ > high_);
    const auto [x_y, z] = std::bit_cast<std::array<std::uint64_t, 2>>(apart);
    return (x_y | z) == 0;
  }

 private:
  using Lanes = float __attribute__((vector_size(16)));

  static Lanes lanes_of(Vec3 point) {
    return Lanes{static_cast<float>(point.x), static_cast<float>(point.y),
                 static_cast<float>(point.z)};
  }

  Lanes low_{};
  Lanes high_{};
};

}  // namespace navkiln::walls
