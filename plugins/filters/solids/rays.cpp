#include "rays.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/kit/geometry/clipping.hpp>
#include <tuple>

namespace navkiln::solids {
namespace {

constexpr double coincident = 0.05;  // steps

// A little off the cell's centre, where the edges of tidy models run.
constexpr Vec3 ray_in_cell{0.5031415, 0, 0.5027183};

// The first and the last of `count` cells from `start` whose rays lie in a stretch of one axis.
std::pair<int, int> cells_in(double low, double high, int start, int count) {
  return {static_cast<int>(std::clamp(std::ceil(low), 1.0 * start, 1.0 * start + count)),
          static_cast<int>(std::clamp(std::floor(high), start - 1.0, start + count - 1.0))};
}

}  // namespace

double widest_gap(const WeldedMesh& mesh, const FilterRequest& request) {
  return (request.agent.climb + 0.5) * request.tile.grid.cell_height / mesh.quantum();
}

// Shifted, so that rays stand at whole numbers.
Vec3 Rays::on_grid(Vec3 point) const {
  return request_.tile.grid.from_world(point * mesh_.quantum()) - ray_in_cell;
}

double Rays::lowest_floor_in(const Shell& solid) const {
  return on_grid(solid.bounds.low).y - (solid.rim ? request_.agent.climb + 0.5 : coincident);
}

// A rim that is higher above the floor is the edge of a roof, and a warped one may leave a gap.
bool Rays::is_sealed(const Rim& rim, Vec3 floor) const {
  const Vec3 place = request_.tile.grid.to_world(floor + ray_in_cell) * (1 / mesh_.quantum());
  const double gap = widest_gap(mesh_, request_);
  return rim.thickness <= gap && rim.height_at(place) <= place.y + gap;
}

void Rays::cross(FaceId face, const Shell* solid, Array<Crossing>& crossings) const {
  const std::array<Vec3, 3> corners = mesh_.corners(face);
  const double area = turn(corners[0], corners[1], corners[2]);
  if (area == 0) return;
  const Vec3 a = on_grid(corners[0]);
  const Vec3 b = on_grid(corners[area > 0 ? 1 : 2]);
  const Vec3 c = on_grid(corners[area > 0 ? 2 : 1]);
  const Bounds box = kit::bounds_of(std::array{a, b, c});
  const double lowest = solid == nullptr ? -infinity : lowest_floor_in(*solid);
  if (lowest + 0.5 > box.high.y) return;

  const Tile& tile = request_.tile;
  const SolidField& field = request_.field;
  const auto cross_column = [&](int x, int z) {
    const IdRange<SpanId> column = field.column(tile.column(x - tile.x, z - tile.z));
    for (SpanId span = column.first; span + 1 < column.last; span = span + 1) {
      const Vec3 floor{1.0 * x, 1.0 * field.spans[span].top, 1.0 * z};
      if (areas_[span] == Area::blocked || floor.y < lowest) continue;
      if (floor.y + 0.5 > box.high.y) return;
      if (turn(a, b, floor) <= 0 || turn(b, c, floor) <= 0 || turn(c, a, floor) <= 0) return;
      const double height = height_on_plane(floor, a, b, c);
      if (height < floor.y + 0.5) return;
      if (solid != nullptr && solid->rim && !is_sealed(*solid->rim, floor)) continue;
      crossings.push_back({span, face, solid, height, area > 0});
    }
  };
  const auto [near, far] = cells_in(box.low.z, box.high.z, tile.z, tile.depth);
  for (int z = near; z <= far; ++z) {
    const Bounds row = kit::bounds_in_row({a, b, c}, z, z);
    const auto [left, right] = cells_in(row.low.x, row.high.x, tile.x, tile.width);
    for (int x = left; x <= right; ++x) cross_column(x, z);
  }
}

Array<Passage> passages_of(Array<Crossing> crossings) {
  std::ranges::sort(crossings, {}, [](const Crossing& crossing) {
    return std::tuple(crossing.span.value, crossing.shell->faces.front().value, crossing.height,
                      crossing.from_behind);
  });
  Array<Passage> passages(crossings.get_allocator());
  std::array<double, 2> last_height{};  // from the front, and from behind
  for (const Crossing& crossing : crossings) {
    if (passages.empty() || passages.back().first.span != crossing.span ||
        passages.back().first.shell != crossing.shell) {
      passages.push_back({crossing});
      last_height = {-infinity, -infinity};
    }
    // A duplicated face counts once.
    double& last = last_height[crossing.from_behind ? 1 : 0];
    if (crossing.height > last + coincident)
      passages.back().winding += crossing.from_behind ? 1 : -1;
    last = crossing.height;
  }
  return passages;
}

}  // namespace navkiln::solids
