#include <algorithm>

#include "builder.hpp"
#include "house.hpp"
#include "levels.hpp"
#include "random.hpp"

namespace navkiln::levels {
namespace {

// The largest house is 25 m from corner to corner, so a street is left however it is turned.
constexpr double smallest_lot = 30;

House random_house(Random& random) {
  House house{.width = random.between(14, 20),
              .depth = random.between(12, 15),
              .storeys = 2 + static_cast<int>(random.below(5))};
  house.rooms = static_cast<int>(house.width / 5.5);
  return house;
}

// Most houses face a street squarely.
double random_yaw(Random& random) {
  return random.chance(0.35) ? random.between(0, 360) : 90.0 * random.below(4);
}

}  // namespace

Town town(double size, std::uint64_t seed) {
  Random random(seed);
  Builder builder;
  Town made{.street = {1.5, 0, 1.5}};
  builder.part("streets");
  builder.floor({0, 0, size, size});

  const int lots = static_cast<int>(size / smallest_lot);
  const double lot = size / std::max(lots, 1);
  for (int row = 0; row < lots; ++row) {
    for (int column = 0; column < lots; ++column) {
      const House house = random_house(random);
      const Placement of_middle{random_yaw(random), {(column + 0.5) * lot, 0, (row + 0.5) * lot}};
      const Placement of_corner{of_middle.yaw, of_middle({-house.width / 2, 0, -house.depth / 2})};
      builder.place(of_corner);
      house.build(builder);
      for (const Vec3 place : house.places()) made.places.push_back(of_corner(place));
    }
  }
  made.scene = builder.finish();
  return made;
}

}  // namespace navkiln::levels
