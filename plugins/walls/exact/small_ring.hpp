#pragma once

#include <array>
#include <boost/container/static_vector.hpp>
#include <navkiln/geometry.hpp>

namespace navkiln::walls {

// Holds a triangle that was clipped to a slab.
using SmallRing = boost::container::static_vector<Vec3, 6>;

// A triangle's part between two heights. Both triangles of an edge get the same points on it.
inline SmallRing part_between(const std::array<Vec3, 3>& triangle, double low, double high) {
  SmallRing part;
  for (std::size_t i = 0, before = 2; i < 3; before = i++) {
    const Vec3 from = triangle[before];
    const Vec3 to = triangle[i];
    if (from.y >= low && from.y <= high) part.push_back(from);
    const bool rises = from.y < to.y;
    const Vec3 lower = rises ? from : to;
    const Vec3 upper = rises ? to : from;
    for (const double y : {rises ? low : high, rises ? high : low}) {
      if (lower.y < y && y < upper.y)
        part.push_back(lerp(lower, upper, (y - lower.y) / (upper.y - lower.y)));
    }
  }
  return part;
}

}  // namespace navkiln::walls
