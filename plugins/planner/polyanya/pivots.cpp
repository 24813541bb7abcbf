#include "pivots.hpp"

namespace navkiln::polyanya {

std::optional<Pivot> pivot_at(const MeshView& mesh, PolygonId polygon, CornerId corner,
                              double epsilon) {
  for (const CornerId first = corner; mesh.corners[corner].twin.valid();) {
    polygon = mesh.corners[corner].neighbour;
    corner = mesh.polygons[polygon].corners.after(mesh.corners[corner].twin);
    if (corner == first) return std::nullopt;
  }

  const Vec3 vertex = mesh.start(corner);
  Pivot pivot{.first_wall = kit::on_ground(mesh.end(corner) - vertex),
              .corner = corner,
              .polygon = polygon};
  bool is_wide = false;  // tells a fan of nearly the whole round from a sharp tip
  for_each_in_fan(mesh, polygon, corner, [&](PolygonId sector, CornerId spoke) {
    pivot.last_wall =
        kit::on_ground(mesh.start(mesh.polygons[sector].corners.before(spoke)) - vertex);
    is_wide |= kit::dot(pivot.first_wall, pivot.last_wall) <
               std::abs(kit::cross(pivot.first_wall, pivot.last_wall));
  });
  const double slack = kit::cross_tolerance(pivot.first_wall - pivot.last_wall, 2 * epsilon);
  if (is_wide && (kit::cross(pivot.first_wall, pivot.last_wall) <= slack || pivot.is_slit())) {
    return pivot;
  }
  return std::nullopt;
}

Pivots::Pivots(const MeshQueries& queries) : at(queries.mesh().corners.size()) {
  const MeshView& mesh = queries.mesh();
  const double epsilon = queries.epsilon();
  for (const PolygonId polygon : mesh.polygons.ids()) {
    for (const CornerId wall : mesh.polygons[polygon].corners) {
      if (mesh.corners[wall].twin.valid()) continue;
      const std::optional<Pivot> pivot = pivot_at(mesh, polygon, wall, epsilon);
      if (!pivot) continue;
      const PivotId id = all.add(*pivot);
      for_each_in_fan(mesh, polygon, wall, [&](PolygonId, CornerId corner) { at[corner] = id; });
    }
  }
}

void extend_path(Array<MeshPoint>& path, const MeshPoint& point) {
  if (path.size() >= 2) {
    const kit::Vec2 before = kit::on_ground(path.back().position - path[path.size() - 2].position);
    const kit::Vec2 after = kit::on_ground(point.position - path.back().position);
    if (kit::cross(before, after) == 0 && kit::dot(before, after) >= 0) path.pop_back();
  }
  path.push_back(point);
}

}  // namespace navkiln::polyanya
