#pragma once

#include <navkiln/geometry.hpp>

namespace navkiln::kit {

// Of any range of points. Empty if there are none.
template <class Points>
constexpr Bounds bounds_of(const Points& points) {
  Bounds bounds;
  for (const Vec3& point : points) bounds.add(point);
  return bounds;
}

}  // namespace navkiln::kit
