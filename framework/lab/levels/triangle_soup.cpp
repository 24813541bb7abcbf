#include <array>
#include <cmath>
#include <utility>

#include "builder.hpp"
#include "levels.hpp"
#include "random.hpp"

namespace navkiln::levels {
namespace {

using Corners = std::array<Vec3, 3>;

Vec3 near(Vec3 point, double reach, Random& random) {
  return point + Vec3{random.between(-reach, reach), random.between(-reach, reach) / 2,
                      random.between(-reach, reach)};
}

Corners slope(Random& random) {
  const Vec3 centre{random.between(4, 12), random.between(2, 6), random.between(4, 12)};
  const double reach = random.between(0.5, 3.9);
  Corners corners{near(centre, reach, random), near(centre, reach, random),
                  near(centre, reach, random)};
  // Most face up, so that some of the soup is walkable.
  if (turn(corners[0], corners[1], corners[2]) < 0 && random.chance(0.8)) {
    std::swap(corners[1], corners[2]);
  }
  return corners;
}

Corners floor(Random& random) {
  Corners corners = slope(random);
  corners[1].y = corners[2].y = corners[0].y;
  return corners;
}

// Upright, and along X, along Z or at any angle.
Corners wall(Random& random) {
  auto [a, b, c] = slope(random);
  const std::size_t direction = random.below(3);
  if (direction == 0) b.z = a.z;
  if (direction == 1) b.x = a.x;
  return {a, b, Vec3{a.x, c.y, a.z}};
}

Corners sliver(Random& random) {
  const auto [a, b, c] = slope(random);
  const Vec3 on_edge = lerp(a, b, random.between(0, 1));
  return {a, b, near(on_edge, 1e-3, random)};
}

Vec3 on_cell_border(Vec3 point) {
  const auto snap = [](double value) { return std::round(value * 4) / 4; };
  return {snap(point.x), snap(point.y), snap(point.z)};
}

}  // namespace

Scene triangle_soup(int count, std::uint64_t seed) {
  constexpr std::array shapes{floor, wall, slope, sliver};
  Random random(seed);
  Builder builder;
  builder.part("soup");
  for (int i = 0; i < count; ++i) {
    Corners corners = shapes[random.below(shapes.size())](random);
    if (random.chance(0.25)) {
      for (Vec3& corner : corners) corner = on_cell_border(corner);
    }
    builder.exact_triangle(corners[0], corners[1], corners[2]);
  }
  return builder.finish();
}

}  // namespace navkiln::levels
