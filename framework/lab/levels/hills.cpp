#include <algorithm>
#include <cmath>

#include "builder.hpp"
#include "levels.hpp"
#include "random.hpp"

namespace navkiln::levels {
namespace {

constexpr double area_per_rock = 150;

// Value noise: random heights from -1 to 1 on a unit lattice, blended smoothly.
double noise(double x, double z, std::uint64_t seed) {
  const auto column = static_cast<std::uint64_t>(x);
  const auto row = static_cast<std::uint64_t>(z);
  const auto at = [&](std::uint64_t right, std::uint64_t down) {
    return Random(seed ^ ((column + right) << 32) ^ (row + down)).between(-1, 1);
  };
  const auto blend = [](double a, double b, double t) { return a + (b - a) * t * t * (3 - 2 * t); };
  const double across = x - std::floor(x);
  return blend(blend(at(0, 0), at(1, 0), across), blend(at(0, 1), at(1, 1), across),
               z - std::floor(z));
}

}  // namespace

Scene hills(double size, std::uint64_t seed) {
  Random random(seed);
  const std::uint64_t coarse = random.bits();
  const std::uint64_t fine = random.bits();
  const auto ground = [&](double x, double z) {
    return Vec3{x, 7 * noise(x / 28, z / 28, coarse) + 1.5 * noise(x / 9, z / 9, fine), z};
  };

  Builder builder;
  builder.part("ground");
  const int squares = static_cast<int>(std::ceil(size));
  const auto corner = [&](int column, int row) {
    return ground(std::min<double>(column, size), std::min<double>(row, size));
  };
  for (int row = 0; row < squares; ++row) {
    for (int column = 0; column < squares; ++column) {
      builder.face({corner(column, row), corner(column, row + 1), corner(column + 1, row + 1),
                    corner(column + 1, row)});
    }
  }

  builder.part("rocks");
  const int rocks = static_cast<int>(size * size / area_per_rock);
  for (int rock = 0; rock < rocks; ++rock) {
    const double x = random.between(2, size - 2);
    const double z = random.between(2, size - 2);
    const double radius = random.between(0.5, 1.4);
    const double height = random.between(1.2, 2);
    const int corners = 5 + static_cast<int>(random.below(3));
    // Sunk deep, so that no gap opens under it on a slope.
    builder.slab(circle(ground(x, z) + Vec3{0, height, 0}, radius, corners), height + 2);
  }
  return builder.finish();
}

}  // namespace navkiln::levels
