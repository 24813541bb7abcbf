#include "obstacle_course.hpp"

#include <fmt/core.h>

#include "crossings.hpp"

namespace navkiln::levels {
namespace {

// Furniture leaves a lane along the middle of a room, and one along each end. So it neither shuts
// a way nor is a step to the next room.
constexpr double lane = 1.4;

struct Room {
  Vec3 centre;
  double length = 0;
  double width = 0;
};

// A place for something that fits a circle, on the room's left if `side` is -1 and its right if 1.
Vec3 place_beside_lane(const Room& room, double side, double radius, Random& random) {
  const double along = room.length / 2 - lane - radius;
  return room.centre + Vec3{random.between(-along, along), 0,
                            side * random.between(lane / 2 + radius, room.width / 2 - radius)};
}

void add_pillars(const Room& room, double side, Builder& builder, Random& random) {
  for (std::size_t left = random.below(4); left > 0; --left) {
    const double radius = random.between(0.03, 0.7);
    const double height = random.between(0.6, 3);
    const Vec3 base = place_beside_lane(room, side, radius, random);
    if (random.chance(0.5)) {
      const int corners = 3 + static_cast<int>(random.below(10));
      builder.slab(circle(base + Vec3{.y = height}, radius, corners), height);
    } else {
      const Vec3 size{random.between(0.02, 1.4 * radius), height, 1.4 * radius};
      builder.box(base, size, random.between(0, 360));
    }
  }
}

// A block on the floor, or a deck in the air with or without room under it.
PlacePair add_platform(const Room& room, double side, Builder& builder, Random& random) {
  const Vec3 base = place_beside_lane(room, side, 1.6, random);
  const bool low = random.chance(0.4);
  const bool tall = random.chance(0.5);
  const double height = low    ? low_step(random)
                        : tall ? random.between(2.25, 3.5)
                               : random.between(least_barrier, 2.15);
  const Vec3 size{random.between(1.5, 2.2), height, random.between(1.5, 2.2)};
  const double depth = !low && random.chance(0.5) ? Builder::thickness : height;
  builder.slab(box_top(base, size, random.between(0, 360)), depth);
  return {room.centre, base + Vec3{.y = height}, low,
          fmt::format("the side of a platform {:.3f} high", height)};
}

PlacePair add_room(const Room& room, Builder& builder, Random& random) {
  builder.place({});
  builder.slab(box_top(room.centre, {room.length, 0, room.width}, 0), floor_depth);
  for (const double side : {-1, 1}) {
    if (random.chance(0.4)) continue;
    const Vec3 middle = room.centre + Vec3{.z = side * (room.width - Builder::thickness) / 2};
    builder.box(middle, {room.length, wall_height, Builder::thickness});
  }
  const double side = random.chance(0.5) ? 1 : -1;
  add_pillars(room, -side, builder, random);
  return add_platform(room, side, builder, random);
}

}  // namespace

ObstacleCourse obstacle_course(int rooms, std::uint64_t seed) {
  Random random(seed);
  Builder builder;
  std::vector<PlacePair> pairs;
  const double width = random.between(8, 10);
  Vec3 entry;
  for (int i = 0; i < rooms; ++i) {
    const double length = random.between(6.2, 9);
    const Vec3 half{.x = length / 2};
    const Room room{entry + half, length, width};
    if (i > 0) pairs.back().to = room.centre;
    pairs.push_back(add_room(room, builder, random));
    if (i + 1 == rooms) break;

    const Vec3 exit = room.centre + half;
    builder.place({.offset = exit});
    const Crossing crossing = add_crossing(width, builder, random);
    entry = exit + crossing.end;
    pairs.push_back({.from = room.centre, .connected = crossing.open, .between = crossing.name});
  }
  const Placement placement{
      random.between(0, 360),
      {random.between(-300, 300), random.between(-50, 50), random.between(-300, 300)}};
  return placed(ObstacleCourse{builder.finish(), std::move(pairs)}, placement);
}

ObstacleCourse placed(ObstacleCourse course, const Placement& placement) {
  course.scene = placed(std::move(course.scene), placement);
  for (PlacePair& pair : course.pairs) {
    pair.from = placement(pair.from);
    pair.to = placement(pair.to);
  }
  return course;
}

}  // namespace navkiln::levels
