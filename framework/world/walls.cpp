#include "walls.hpp"

#include <functional>
#include <queue>

#include "straight_walk.hpp"

namespace navkiln {
namespace {

// A corner stops a slide once each of its two walls has.
constexpr int most_stalls = 2;

Vec3 level_unit(Vec3 way) { return Vec3{way.x, 0, way.z} * (1 / ground_distance({}, way)); }

Vec3 inward_normal(const MeshView& mesh, CornerId edge) {
  const Vec3 along = level_unit(mesh.end(edge) - mesh.start(edge));
  return {along.z, 0, 0.0 - along.x};
}

MeshPoint on_surface(const Query& query, MeshPoint point) {
  point.position.y = query.mesh.height(point.polygon, point.position);
  return point;
}

WallPoint wall_answer(const Query& query, const MeshPoint& from, const MeshPoint& at, Vec3 normal) {
  const Frame frame = query.shared_state.frame;
  return {.point = frame.to_level(on_surface(query, at).position),
          .normal = frame.to_level(normal),
          .distance = ground_distance(from.position, at.position),
          .version = query.version.number()};
}

CastEnd cast(const Query& query, const MeshPoint& from, Vec3 to) {
  return cast_line(query.view, query.mesh.epsilon(), {from, {to}, query.costs});
}

// From a pinch vertex, the line may lead into any fan of polygons there.
CastEnd first_cast(const Query& query, const SnappedPoint& from, Vec3 to) {
  query.list_sides(from, query.workspace.starts);
  std::optional<CastEnd> best;
  for (const MeshPoint& side : query.workspace.starts) {
    const CastEnd end = cast(query, side, to);
    if (!best || ground_distance(from.position, end.point.position) >
                     ground_distance(from.position, best->point.position)) {
      best = end;
    }
  }
  return *best;
}

Stride stride_of(const Query& query, const MeshPoint& from, const MeshPoint& end,
                 const CastEnd& last_hit) {
  Stride stride{.end = query.answer(on_surface(query, end))};
  if (last_hit.wall.valid()) {
    stride.wall =
        wall_answer(query, from, last_hit.point, inward_normal(query.view, last_hit.wall));
  }
  return stride;
}

}  // namespace

Stride raycast(const Query& query, const SnappedPoint& from, Vec3 to) {
  const CastEnd end = first_cast(query, from, to);
  return stride_of(query, from, end.point, end);
}

// Each slide heads for the point of the wall's line that is closest to `to`, so none leads away.
Stride slide(const Query& query, const SnappedPoint& from, Vec3 to) {
  CastEnd end = first_cast(query, from, to);
  CastEnd last_hit = end;
  // Only among tangled polygons could a slide gain along one wall time and again.
  std::size_t slides_left = std::size_t{1 + most_stalls} * query.view.corners.size();
  for (int stalls = 0; end.wall.valid() && stalls < most_stalls && slides_left > 0; --slides_left) {
    const Vec3 here = end.point.position;
    const Vec3 along = level_unit(query.view.end(end.wall) - query.view.start(end.wall));
    end = cast(query, end.point, here + along * ground_dot(to - here, along));
    if (end.wall.valid()) last_hit = end;
    const double gain = ground_distance(here, to) - ground_distance(end.point.position, to);
    stalls = gain > 4 * query.mesh.epsilon() ? 0 : stalls + 1;
  }
  return stride_of(query, from, end.point, last_hit);
}

// Edges are taken nearest first, through portals only, so the first wall is on this storey.
std::optional<WallPoint> nearest_wall(const Query& query, const MeshPoint& from, double radius) {
  using Entry = std::tuple<double, CornerId, PolygonId>;
  std::priority_queue edges(std::greater<>{}, Array<Entry>(query.fresh_scratch()));
  const MeshView& view = query.view;
  const auto foot_on = [&](CornerId edge) {
    return nearest_on_segment(from.position, view.start(edge), view.end(edge));
  };
  const auto enter = [&](PolygonId polygon) {
    if (!query.workspace.marks.add(polygon.value)) return;
    for (const CornerId edge : view.polygons[polygon].corners) {
      const double gap = ground_distance(from.position, foot_on(edge));
      if (gap <= radius) edges.emplace(gap, edge, polygon);
    }
  };

  query.workspace.marks.begin(view.polygons.size());
  for (enter(from.polygon); !edges.empty();) {
    const auto [gap, edge, polygon] = edges.top();
    edges.pop();
    if (query.allows(view.corners[edge].neighbour)) {
      enter(view.corners[edge].neighbour);
      continue;
    }
    const Vec3 foot = foot_on(edge);
    const bool touches = gap <= 4 * query.mesh.epsilon();
    return wall_answer(query, from, {foot, polygon},
                       touches ? inward_normal(view, edge) : level_unit(from.position - foot));
  }
  return std::nullopt;
}

}  // namespace navkiln
