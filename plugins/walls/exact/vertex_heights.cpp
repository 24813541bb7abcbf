#include "vertex_heights.hpp"

namespace navkiln::walls {
namespace {

// Follows links towards a point, as far as they lead.
FloorId floor_under(Vec3 point, FloorId floor, const OpenField& field) {
  while (true) {
    const double x = point.x - field.cell[floor].x;
    const double z = point.z - field.cell[floor].z;
    const std::array<double, 4> beyond{-x, z - 1, x - 1, -z};  // by `Side`
    FloorId next = no_floor;
    double most = 0;
    for (const Side side : all_sides) {
      if (beyond[side] <= most || field.neighbours[floor][side] == no_floor) continue;
      most = beyond[side];
      next = field.neighbours[floor][side];
    }
    if (next == no_floor) return floor;
    floor = next;
  }
}

// Of all the floors that a point touches, so that the tiles on both sides of a border agree.
std::int32_t highest_at(Vec3 point, FloorId floor, const OpenField& field) {
  const double x = point.x - field.cell[floor].x;
  const double z = point.z - field.cell[floor].z;
  const std::array<bool, 4> is_on{x == 0, z == 1, x == 1, z == 0};  // by `Side`
  std::int32_t highest = field.height[floor];
  const auto add = [&](FloorId other) {
    if (other != no_floor) highest = std::max(highest, field.height[other]);
  };
  for (const Side side : all_sides) {
    if (!is_on[side]) continue;
    add(field.neighbours[floor][side]);
    if (is_on[previous_side(side)]) std::ranges::for_each(field.fan(floor, side), add);
  }
  return highest;
}

}  // namespace

void set_on_the_ground(const OpenField& field, const Ground& ground, const Body& body,
                       Outlines& outlines) {
  const double deepest = std::min<double>(body.climb + body.gradient, body.link_rise) + 1;
  for (auto& [position, floor] : outlines.vertices) {
    floor = floor_under(position, floor, field);
    const double height = highest_at(position, floor, field);
    std::optional<Ground::Top> top = ground.top_at(
        position.x, position.z, 1.0 / 4096, height - deepest, height + body.flush, Lie::steep);
    if (!top) {  // it lies over a crack
      top = ground.top_at(std::floor(position.x) + 0.5, std::floor(position.z) + 0.5, 0.499,
                          height - 1, height + body.flush, Lie::steep);
    }
    position.y = std::rint((top ? top->height : height) * 1024) / 1024;
  }
}

}  // namespace navkiln::walls
