// Points are drawn by area from the ground under the ball's bounding square, and those outside the
// ball are drawn again. What is left is uniform.

#include "random_points.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/clipping.hpp>

#include "area_sampler.hpp"
#include "reach.hpp"

namespace navkiln {
namespace {

Array<PolygonId> polygons_to_draw_from(const Query& query, const RandomOptions& options,
                                       Vec3 centre, Memory* memory) {
  Array<PolygonId> polygons(memory);
  const double radius = options.radius;
  query.mesh.list_polygons(Bounds{centre, centre}.grown({radius, radius, radius}), polygons);
  std::erase_if(polygons, [&](PolygonId polygon) { return !query.allows(polygon); });
  if (!options.reachable) return polygons;

  query.workspace.starts.clear();
  if (const auto start = query.mesh.snap(centre, query.snap_rules())) {
    query.list_sides(*start, query.workspace.starts);
  }
  Reach reach(query, query.workspace.starts, centre);
  std::erase_if(polygons, [&](PolygonId polygon) { return !reach.includes(polygon); });
  return polygons;
}

}  // namespace

void require_valid(const RandomOptions& options) {
  require_radius(options.radius);
  if (!options.centre && (options.reachable || options.radius < infinity)) {
    throw Error("random points that are reachable, or within a radius, need a centre", "give one");
  }
}

std::vector<SurfacePoint> random_points(const Query& query, std::size_t count,
                                        const RandomOptions& options) {
  require_valid(options);
  const Vec3 centre = query.turned(options.centre.value_or(Vec3{}), "centre");
  Memory* memory = query.fresh_scratch();
  AreaSampler sampler(options.seed, memory);
  Array<Vec3> ring(memory);
  Array<Vec3> spare(memory);
  for (const PolygonId polygon : polygons_to_draw_from(query, options, centre, memory)) {
    ring.clear();
    for (const CornerId edge : query.view.polygons[polygon].corners) {
      ring.push_back(query.view.start(edge));
    }
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
      if (options.radius == infinity) break;
      kit::clip(ring, spare,
                [&](Vec3 point) { return ground_dot(point - centre, way) - options.radius; });
    }
    sampler.add(polygon, ring);
  }

  std::vector<SurfacePoint> points;
  for (std::size_t misses = 0; !sampler.empty() && points.size() < count;) {
    MeshPoint point = sampler.draw();
    point.position.y = query.mesh.height(point.polygon, point.position);
    if (distance(centre, point.position) < options.radius) {
      points.push_back(query.answer(point));
      misses = 0;
    } else if (++misses == most_misses) {
      break;
    }
  }
  return points;
}

}  // namespace navkiln
