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
  // Counted from before the first cell, they are never negative, so a cast rounds them down.
  const double from = std::clamp(low - (start - 1), 1.0, count + 1.0);
  const double to = std::clamp(high - (start - 1), 0.0, 1.0 * count);
  const int first = static_cast<int>(from);
  return {start - 1 + first + (first < from ? 1 : 0), start - 1 + static_cast<int>(to)};
}

}  // namespace

std::array<Vec3, 3> corners_of(std::uint32_t face, const FilterRequest& request) {
  const Scene& scene = request.scene;
  const auto& [a, b, c] = scene.triangles[request.scene_triangles[face]].vertices;
  return {scene.vertices[a], scene.vertices[b], scene.vertices[c]};
}

double widest_gap(const FilterRequest& request) {
  return (request.agent.climb + 0.5) * request.tile.grid.cell_height;
}

Rays::Rays(const FilterRequest& request, const SpanAreas& areas)
    : request_(request), areas_(areas) {
  const SolidField& field = request.field;
  for (std::size_t column = 0; column < request.tile.column_count(); ++column) {
    const IdRange<SpanId> spans = field.column(column);
    for (SpanId span = spans.first; span + 1 < spans.last; span = span + 1) {
      if (areas[span] == Area::blocked) continue;
      lowest_start_ = std::min<double>(lowest_start_, field.spans[span].top);
      break;
    }
  }
}

// Rounded as a shell's corners are, and shifted so that rays stand at whole numbers.
std::array<Vec3, 3> Rays::on_grid(std::uint32_t face) const {
  const Grid& grid = request_.tile.grid;
  const double per_unit = 1024 / grid.cell;
  const double steps_per_quantum = grid.cell / 1024 / grid.cell_height;
  const Vec3 shift = grid.from_world({}) - ray_in_cell;
  std::array<Vec3, 3> corners = corners_of(face, request_);
  for (Vec3& corner : corners) {
    corner = shift + Vec3{std::rint(corner.x * per_unit) / 1024,
                          std::rint(corner.y * per_unit) * steps_per_quantum,
                          std::rint(corner.z * per_unit) / 1024};
  }
  return corners;
}

double Rays::lowest_floor_in(const Shell& solid) const {
  return request_.tile.grid.from_world(solid.bounds.low).y -
         (solid.rim ? request_.agent.climb + 0.5 : coincident);
}

// A rim that is higher above the floor is the edge of a roof, and a warped one may leave a gap.
bool Rays::is_sealed(const Rim& rim, Vec3 floor) const {
  const Vec3 place = request_.tile.grid.to_world(floor + ray_in_cell);
  const double gap = widest_gap(request_);
  return rim.thickness <= gap && rim.height_at(place) <= place.y + gap;
}

// Calls `visit(span, floor, height)` for the rays from `lowest` up, until that returns true. The
// corners are counter-clockwise.
template <class Visit>
bool Rays::any_crossing(std::array<Vec3, 3> corners, double lowest, const Visit& visit) const {
  const Bounds box = kit::bounds_of(corners);
  if (std::max(lowest, lowest_start_) + 0.5 > box.high.y) return false;

  const Tile& tile = request_.tile;
  const SolidField& field = request_.field;
  const auto cross_column = [&](int x, int z) {
    const auto& [a, b, c] = corners;
    const IdRange<SpanId> column = field.column(tile.column(x - tile.x, z - tile.z));
    for (SpanId span = column.first; span + 1 < column.last; span = span + 1) {
      const Vec3 floor{1.0 * x, 1.0 * field.spans[span].top, 1.0 * z};
      if (areas_[span] == Area::blocked || floor.y < lowest) continue;
      if (floor.y + 0.5 > box.high.y) break;
      if (turn(a, b, floor) <= 0 || turn(b, c, floor) <= 0 || turn(c, a, floor) <= 0) break;
      const double height = height_on_plane(floor, a, b, c);
      if (height < floor.y + 0.5) break;
      if (visit(span, floor, height)) return true;
    }
    return false;
  };
  const auto [near, far] = cells_in(box.low.z, box.high.z, tile.z, tile.depth);
  const std::pair columns = cells_in(box.low.x, box.high.x, tile.x, tile.width);
  for (int z = near; z <= far; ++z) {
    auto [left, right] = columns;
    if (right - left > 3) {
      const Bounds row = kit::bounds_in_row(corners, z, z);
      std::tie(left, right) = cells_in(row.low.x, row.high.x, tile.x, tile.width);
    }
    for (int x = left; x <= right; ++x) {
      if (cross_column(x, z)) return true;
    }
  }
  return false;
}

// Which way the next face looks is random, so those that look up are picked without a branch.
Array<std::uint32_t> Rays::faces_left_by(Memory* memory) const {
  Array<std::uint32_t> faces(memory);
  if (lowest_start_ == infinity) return faces;
  faces.resize(request_.scene_triangles.size());
  std::size_t count = 0;
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    const auto [a, b, c] = corners_of(face, request_);
    faces[count] = face;
    count += turn(a, b, c) > 0 ? 1 : 0;
  }
  faces.resize(count);
  std::erase_if(faces, [&](std::uint32_t face) {
    return !any_crossing(on_grid(face), -infinity, [](SpanId, Vec3, double) { return true; });
  });
  return faces;
}

void Rays::cross(std::uint32_t face, const Shell* solid, Array<Crossing>& crossings) const {
  const auto [a, b, c] = corners_of(face, request_);
  if (turn(a, b, c) == 0) return;
  const bool from_behind = turn(a, b, c) > 0;
  std::array<Vec3, 3> corners = on_grid(face);
  if (!from_behind) std::swap(corners[1], corners[2]);
  const double lowest = solid == nullptr ? -infinity : lowest_floor_in(*solid);
  any_crossing(corners, lowest, [&](SpanId span, Vec3 floor, double height) {
    if (solid == nullptr || !solid->rim || is_sealed(*solid->rim, floor)) {
      crossings.push_back({span, face, solid, height, from_behind});
    }
    return false;
  });
}

Array<Passage> passages_of(Array<Crossing> crossings) {
  std::ranges::sort(crossings, {}, [](const Crossing& crossing) {
    return std::tuple(crossing.span.value, crossing.shell, crossing.height, crossing.from_behind);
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
