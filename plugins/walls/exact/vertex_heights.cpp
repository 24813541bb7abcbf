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

}  // namespace

void set_on_the_ground(const OpenField& field, const Faces& faces, const Body& body,
                       Outlines& outlines) {
  for (auto& [position, floor] : outlines.vertices) {
    floor = floor_under(position, floor, field);
    const double height = field.height[floor];
    const auto top_within = [&](double half, double depth) {
      return faces.top_at(position.x, position.z, half, height - depth, height + body.flush, Face::Kind::steep);
    };
    // Over a crack, the ground is that beside it.
    std::optional<double> ground = top_within(1.0 / 1024, std::min<double>(body.climb + body.gradient, body.link_rise) + 1);
    if (!ground) ground = top_within(0.5, 1);
    position.y = std::rint(ground.value_or(height) * 1024) / 1024;
  }
}

}  // namespace navkiln::walls
