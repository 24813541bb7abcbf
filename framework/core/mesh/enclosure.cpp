#include "enclosure.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/segments.hpp>

#include "thread_own.hpp"

namespace navkiln {
namespace {

// Whether the ray passes over the border of a polygon, at a height from `lowest` up to its own.
bool meets_mesh(const MeshQueries& queries, Vec3 from, Vec3 to, double lowest) {
  Bounds under{from, from};
  under.add(Vec3{to.x, lowest, to.z});
  auto& polygons = thread_own<Array<PolygonId>, struct PolygonsUnder>();
  polygons.clear();
  queries.list_polygons(under, polygons);
  const MeshView& mesh = queries.mesh();
  for (const PolygonId polygon : polygons) {
    for (const CornerId edge : mesh.polygons[polygon].corners) {
      const Vec3 start = mesh.start(edge);
      const Vec3 end = mesh.end(edge);
      if (!kit::segments_cross(from, to, start, end)) continue;
      const double at_start = turn(from, to, start);
      const double height = lerp(start, end, at_start / (at_start - turn(from, to, end))).y;
      if (height >= lowest && height <= from.y) return true;
    }
  }
  return false;
}

Enclosure along_ray(const MeshQueries& queries, const WallIndex& walls,
                    const EnclosureRequest& request, Vec3 way) {
  auto& crossings = thread_own<std::vector<WallCrossing>, struct EnclosingWalls>();
  walls.list_crossings(request.point, request.point + way * request.range, crossings);
  int entered = 0;
  const auto exit = std::ranges::find_if(crossings, [&](const WallCrossing& face) {
    entered += static_cast<int>(face.enters()) - static_cast<int>(face.leaves());
    return entered < 0;
  });
  if (exit == crossings.end() && !crossings.empty()) return {.is_open = true};

  // A simplified mesh may reach up to a cell into a solid.
  const NavMesh& mesh = *queries.mesh().original;
  const double length = crossings.empty() ? request.range : exit->distance - mesh.grid.cell;
  const double lowest = std::min(request.floor, request.point.y) - mesh.agent.height * 0.9;
  if (length > 0 && meets_mesh(queries, request.point, request.point + way * length, lowest)) {
    return {.is_open = true};
  }
  return {.top = crossings.empty() ? -infinity : exit->back_top};
}

}  // namespace

// The slanting rays reach the mesh from the margin along another wall. They are not diagonal, which
// would take them through the corners of a map's cells.
Enclosure enclosure_of(const MeshQueries& queries, const WallIndex& walls,
                       const EnclosureRequest& request) {
  const Vec3 ahead = request.away * 0.8;
  const Vec3 aside = Vec3{request.away.z, 0, -request.away.x} * 0.6;
  double top = infinity;
  for (const Vec3 way : {request.away, ahead + aside, ahead - aside}) {
    const Enclosure found = along_ray(queries, walls, request, way);
    if (found.is_open) return found;
    top = std::min(top, found.top);
  }
  return {.top = top};
}

}  // namespace navkiln
