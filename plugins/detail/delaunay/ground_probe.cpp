#include "ground_probe.hpp"

#include <algorithm>
#include <cstdlib>

namespace navkiln::delaunay {

GroundProbe::GroundProbe(const DetailRequest& request, const Vertex& start)
    : request_(&request),
      x_(request.field.cell[start.floor].x),
      z_(request.field.cell[start.floor].z),
      floor_(start.floor),
      height_(request.field.height[start.floor]) {}

// A floor is as high as its cell's highest point, so the lowest of the four cells round a corner
// has the corner's true height. Between corners the ground is bilinear.
double GroundProbe::height_at(double x, double z) {
  move_to(static_cast<int>(x), static_cast<int>(z));
  const auto top = [&](int dx, int dz) {
    const FloorId floor = floor_near(x_ + dx, z_ + dz, request_->agent.max_rise());
    return floor == no_floor ? height_ : request_->field.height[floor];
  };
  const auto corner = [&](int dx, int dz) -> double {
    return std::min({height_, top(dx, 0), top(0, dz), top(dx, dz)});
  };
  const double u = x - x_;
  const double v = z - z_;
  const auto along_x = [&](int dz) {
    const double left = corner(-1, dz);
    return u == 0 ? left : left + (corner(1, dz) - left) * u;
  };
  const double near = along_x(-1);
  return v == 0 ? near : near + (along_x(1) - near) * v;
}

void GroundProbe::move_to(int x, int z) {
  const OpenField& field = request_->field;
  const IdRange<FloorId> there = field.column(request_->tile.column(x, z));
  const bool no_other_storey =
      there.size() == 1 && field.walkable(there.first) &&
      std::abs(field.height[there.first] - height_) <= request_->agent.max_rise();
  if (no_other_storey) {
    x_ = x;
    z_ = z;
    stand_on(there.first);
    return;
  }
  const std::int64_t run_x = std::abs(x - x_);
  const std::int64_t run_z = std::abs(z - z_);
  while (x_ != x || z_ != z) {
    // Along the axis that has the greater share of its way still to go.
    const bool along_x =
        z_ == z || (x_ != x && std::abs(x - x_) * run_z > std::abs(z - z_) * run_x);
    if (along_x) {
      step(x > x_ ? high_x : low_x);
    } else {
      step(z > z_ ? high_z : low_z);
    }
  }
}

void GroundProbe::step(Side side) {
  x_ += side_dx[side];
  z_ += side_dz[side];
  floor_ = request_->field.neighbours[floor_][side];
  if (floor_ == no_floor) {
    // The ground may have risen by a step for each cell without a floor, but never to another
    // storey.
    const GridAgent& agent = request_->agent;
    reach_ = std::min(reach_ + agent.max_rise(), std::max(agent.max_rise(), agent.height / 2));
    floor_ = floor_near(x_, z_, reach_);
  }
  if (floor_ != no_floor) stand_on(floor_);
}

void GroundProbe::stand_on(FloorId floor) {
  floor_ = floor;
  height_ = request_->field.height[floor];
  reach_ = 0;
}

// The column's floor that is nearest to the probe's height and within `reach`. It may be eroded.
FloorId GroundProbe::floor_near(int x, int z, std::int32_t reach) const {
  FloorId nearest = no_floor;
  for (const FloorId floor : request_->field.column(request_->tile.column(x, z))) {
    const std::int32_t away = std::abs(request_->field.height[floor] - height_);
    if (away <= reach) {
      reach = away;
      nearest = floor;
    }
  }
  return nearest;
}

}  // namespace navkiln::delaunay
