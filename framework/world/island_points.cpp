#include <algorithm>
#include <functional>
#include <tuple>

#include "area_costs.hpp"
#include "islands.hpp"
#include "mesh_index.hpp"
#include "settings.hpp"

namespace navkiln {
namespace {

struct Island {
  double area = 0;
  PolygonId widest;
  std::tuple<bool, double> merit{false, -infinity};  // whether that is allowed, and its area
};

Vec3 centre_of(const NavMesh& mesh, const MeshIndex& index, PolygonId polygon) {
  const IdRange<CornerId> corners = mesh.polygons[polygon].corners;
  Vec3 centre;
  for (const CornerId corner : corners) centre = centre + mesh.start(corner);
  centre = centre * (1.0 / corners.size());
  centre.y = index.height(polygon, centre);
  return centre;
}

// Rounded as far as it stays on the polygon's island.
Vec3 point_on(const NavMesh& mesh, const MeshIndex& index, PolygonId polygon, Snap snap) {
  const Vec3 centre = centre_of(mesh, index, polygon);
  for (const double steps : {1e2, 1e3, 1e6}) {
    const auto round = [&](double value) { return std::round(value * steps) / steps + 0.0; };
    const Vec3 point{round(centre.x), round(centre.y), round(centre.z)};
    const auto snapped = index.nearest(point, snap, nullptr);
    if (snapped && snapped->polygon == polygon && index.covers(polygon, point)) return point;
  }
  return centre;
}

}  // namespace

std::vector<Vec3> island_points(const MeshSet& meshes, const Config& config,
                                const std::string& agent) {
  const NavMesh& mesh = *meshes.mesh(agent);
  const Settings settings(meshes, config);
  const AreaCosts costs = costs_on(mesh, settings.costs);
  std::vector<Island> islands(mesh.island_count);
  for (const PolygonId id : mesh.polygons.ids()) {
    const Polygon& polygon = mesh.polygons[id];
    Island& island = islands.at(polygon.island.value);
    const std::tuple merit{costs.allows(polygon.area), mesh.ground_area(id)};
    island.area += std::get<double>(merit);
    if (merit > island.merit) std::tie(island.merit, island.widest) = std::tie(merit, id);
  }
  std::ranges::stable_sort(islands, std::greater<>(), &Island::area);

  const MeshIndex index(mesh, settings.snap);
  std::vector<Vec3> points;
  points.reserve(islands.size());
  for (const Island& island : islands) {
    points.push_back(meshes.frame.to_level(point_on(mesh, index, island.widest, settings.snap)));
  }
  return points;
}

}  // namespace navkiln
