#include "builder.hpp"
#include "house.hpp"
#include "levels.hpp"

namespace navkiln::levels {
namespace {

constexpr Rectangle grounds{0, 0, 46, 40};
constexpr House house{.width = 18, .depth = 13, .storeys = 3, .roof = false, .top_door = true};
constexpr Vec3 house_corner{4, 0, 4};

constexpr double bridge_height = (house.storeys - 1) * House::storey_height;
constexpr Vec3 deck_centre{36.5, bridge_height, house_corner.z + House::corridor_middle};
constexpr double deck_radius = 7;
constexpr Spiral ramp{.centre = deck_centre,
                      .inner_radius = 1.2,
                      .outer_radius = 4.4,
                      .pitch = 4,
                      .turns = 1.75,
                      .yaw = 0};
constexpr double lookout_height = bridge_height + ramp.pitch * ramp.turns;

void add_courtyard(Builder& builder) {
  builder.part("ground");
  builder.floor(grounds);

  builder.part("fountain");
  constexpr Vec3 fountain{27, 0, 29};
  builder.slab(circle(fountain + Vec3{0, 1.2, 0}, 1.4, 8), 1.2);

  builder.part("pillars");
  constexpr int pillars = 8;
  for (int i = 0; i < pillars; ++i) {
    const double yaw = 360.0 * (i + 0.5) / pillars;
    builder.box(Placement{yaw, fountain}({6.5, 0, 0}), {1.1, 4, 1.1}, yaw);
  }

  builder.part("terrace");
  builder.slab(Rectangle{3, 29, 12, 37}.at(1.2), 1.2);
  builder.stairs({14.4, 0, 33}, {12, 1.2, 33}, 4, 6);
  builder.ramp({7.5, 0, 23}, {7.5, 1.2, 29}, 4);

  builder.part("crates");
  builder.box({40, 0, 23}, {1.6, 1.4, 1.6}, 20);
  builder.box({41.6, 0, 24.2}, {1.2, 1.2, 1.2}, 55);
  builder.box({15, 0, 21.5}, {2.4, 1.2, 1.2}, -15);
}

void add_bridge(Builder& builder) {
  builder.part("bridge");
  const Vec3 from{house_corner.x + house.width, bridge_height, deck_centre.z};
  const Vec3 to = deck_centre - Vec3{deck_radius - 0.5, 0, 0};
  builder.ramp(from, to, 3.6);
  for (const double side : {-1.7, 1.7}) {
    builder.wall(from + Vec3{0, 0, side}, to + Vec3{0, 0, side}, 1.2);
  }
}

// The spiral starts on the deck, which only the bridge leads to.
void add_tower(Builder& builder) {
  builder.part("tower");
  const Vec3 foot{deck_centre.x, 0, deck_centre.z};
  const double core_height = lookout_height + 2;
  builder.slab(circle(foot + Vec3{0, core_height, 0}, ramp.inner_radius + 0.1, 8), core_height);
  builder.slab(circle(deck_centre, deck_radius, 16), 0.4);
  for (const double yaw : {45, 135, 225, 315}) {
    builder.box(Placement{yaw, foot}({5.5, 0, 0}), {1, bridge_height - 0.4, 1}, yaw);
  }

  builder.part("spiral");
  builder.spiral(ramp);

  builder.part("lookout");
  builder.slab(
      Rectangle{foot.x, foot.z + ramp.inner_radius, foot.x + 7, foot.z + 8}.at(lookout_height));
}

}  // namespace

Sample sample() {
  Builder builder;
  add_courtyard(builder);
  add_bridge(builder);
  add_tower(builder);
  builder.place({.offset = house_corner});
  house.build(builder);
  return {.scene = builder.finish(), .start = {38, 0, 36}, .goal = {41, lookout_height, 15}};
}

}  // namespace navkiln::levels
