#pragma once

#include <algorithm>
#include <navkiln/kit/geometry/vec2.hpp>

namespace navkiln::walls {

struct Stretch {
  double first = 0;
  double last = 0;
};

// The multiples of `way` that lead from `start` into the rectangle between the origin and `size`.
// If the line misses it, `first` is greater than `last`.
inline Stretch stretch_in(kit::Vec2 size, kit::Vec2 start, kit::Vec2 way) {
  Stretch inside{-infinity, infinity};
  const auto keep = [&](double place, double speed, double limit) {
    if (speed == 0) {
      if (place < 0 || place > limit) inside = {infinity, -infinity};
      return;
    }
    const auto [enters, leaves] = std::minmax({-place / speed, (limit - place) / speed});
    inside = {std::max(inside.first, enters), std::min(inside.last, leaves)};
  };
  keep(start.x, way.x, size.x);
  keep(start.z, way.z, size.z);
  return inside;
}

}  // namespace navkiln::walls
