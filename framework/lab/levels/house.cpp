#include "house.hpp"

namespace navkiln::levels {
namespace {

constexpr Rectangle stairwell{3.2, 0, 9.6, 3.2};
constexpr int steps = 16;
constexpr double rooms_start = 2 * House::corridor_middle - stairwell.z1;
constexpr double wall_height = House::storey_height - Builder::thickness;
constexpr double parapet_height = 1.2;

void add_upper_floor(const House& house, double y, Builder& builder) {
  builder.part("stairs");
  const double middle = stairwell.z1 / 2;
  builder.stairs({stairwell.x0, y - House::storey_height, middle}, {stairwell.x1, y, middle},
                 stairwell.z1, steps);

  builder.part("floors");
  builder.slab(Rectangle{0, 0, stairwell.x0, stairwell.z1}.at(y));
  builder.slab(Rectangle{stairwell.x1, 0, house.width, stairwell.z1}.at(y));
  builder.slab(Rectangle{0, stairwell.z1, house.width, house.depth}.at(y));
}

void add_outer_walls(const House& house, double y, double height, bool low_x_door, bool high_x_door,
                     Builder& builder) {
  const auto doors = [](bool wanted) {
    return wanted ? std::vector<Door>{{House::corridor_middle}} : std::vector<Door>{};
  };
  builder.part("walls");
  builder.wall({0, y, 0}, {house.width, y, 0}, height);
  builder.wall({0, y, house.depth}, {house.width, y, house.depth}, height);
  builder.wall({0, y, 0}, {0, y, house.depth}, height, doors(low_x_door));
  builder.wall({house.width, y, 0}, {house.width, y, house.depth}, height, doors(high_x_door));
}

void add_rooms(const House& house, double y, Builder& builder) {
  const double room_width = house.width / house.rooms;
  std::vector<Door> doors;
  for (int room = 0; room < house.rooms; ++room) {
    const double x = room * room_width;
    doors.push_back({x + room_width / 2});
    if (room > 0) builder.wall({x, y, rooms_start}, {x, y, house.depth}, wall_height);
  }
  builder.wall({0, y, rooms_start}, {house.width, y, rooms_start}, wall_height, doors);
}

}  // namespace

void House::build(Builder& builder) const {
  for (int storey = 0; storey < storeys; ++storey) {
    const double y = storey * storey_height;
    const bool ground = storey == 0;
    const bool opens_on_top = top_door && storey == storeys - 1;
    if (!ground) add_upper_floor(*this, y, builder);
    add_outer_walls(*this, y, wall_height, ground, ground || opens_on_top, builder);
    add_rooms(*this, y, builder);
  }
  if (roof) {
    add_upper_floor(*this, storeys * storey_height, builder);
    add_outer_walls(*this, storeys * storey_height, parapet_height, false, false, builder);
  }
}

std::vector<Vec3> House::places() const {
  std::vector<Vec3> middles;
  for (int storey = 0; storey < storeys; ++storey) {
    for (int room = 0; room < rooms; ++room) {
      middles.push_back(
          {(room + 0.5) * width / rooms, storey * storey_height, (rooms_start + depth) / 2});
    }
  }
  if (roof) middles.push_back({width / 2, storeys * storey_height, depth / 2});
  return middles;
}

}  // namespace navkiln::levels
