#include <algorithm>

#include "builder.hpp"
#include "house.hpp"
#include "levels.hpp"
#include "random.hpp"

namespace navkiln::levels {
namespace {

constexpr double smallest_field = 100;

// All of it stays 10 m inside the field.
void fill_field(const Rectangle& field, Random& random, Builder& builder) {
  const auto spot = [&](double margin) {
    return Vec3{random.between(field.x0 + margin, field.x1 - margin), 0,
                random.between(field.z0 + margin, field.z1 - margin)};
  };
  builder.part("rocks");
  for (int rock = 0; rock < 12; ++rock) {
    const Vec3 base = spot(14);
    const Vec3 size{random.between(1, 5), random.between(1, 3), random.between(1, 5)};
    builder.box(base, size, random.between(0, 90));
  }
  builder.part("hedges");
  const Vec3 from = spot(10);
  builder.wall(from, spot(10), 2);
  if (!random.chance(0.1)) return;
  const double yaw = random.between(0, 360);
  builder.place({yaw, spot(35)});
  House{.storeys = 2}.build(builder);
  builder.place({});
}

}  // namespace

Scene countryside(double size, int column, int row, std::uint64_t seed) {
  Random random(Random(seed).bits() ^ Random(column).bits() ^ 3 * Random(row).bits());
  Builder builder;
  const Vec3 corner{column * size, 0, row * size};
  builder.part("fields");
  builder.floor({corner.x, corner.z, corner.x + size, corner.z + size});

  builder.part("walls");
  for (const Vec3 along : {Vec3{size, 0, 0}, Vec3{0, 0, size}}) {
    if ((along.x > 0 ? row : column) == 0) continue;
    builder.wall(corner, corner + along, 3,
                 {{.along = size * random.between(0.1, 0.4), .width = 5},
                  {.along = size * random.between(0.6, 0.9), .width = 5}});
  }

  const int fields = std::max(1, static_cast<int>(size / smallest_field));
  const double side = size / fields;
  for (int field = 0; field < fields * fields; ++field) {
    const auto [down, across] = std::div(field, fields);
    const Vec3 low = corner + Vec3{across * side, 0, down * side};
    fill_field({low.x, low.z, low.x + side, low.z + side}, random, builder);
  }
  return builder.finish();
}

}  // namespace navkiln::levels
