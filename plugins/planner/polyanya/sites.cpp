#include "sites.hpp"

#include "pivots.hpp"

namespace navkiln::polyanya {
namespace {

// Turns clockwise round a corner's vertex until a wall, or else once round.
std::pair<PolygonId, CornerId> start_of_fan(const MeshView& mesh, PolygonId polygon,
                                            CornerId first) {
  CornerId corner = first;
  while (mesh.corners[corner].twin.valid()) {
    polygon = mesh.corners[corner].neighbour;
    corner = mesh.polygons[polygon].corners.after(mesh.corners[corner].twin);
    if (corner == first) break;
  }
  return {polygon, corner};
}

}  // namespace

Sites sites_at_vertices(const MeshView& mesh) {
  Sites sites{.of_corner = Table<CornerId, SiteId>(mesh.corners.size())};
  for (const PolygonId polygon : mesh.polygons.ids()) {
    for (const CornerId corner : mesh.polygons[polygon].corners) {
      if (sites.of_corner[corner].valid()) continue;
      const SiteId site = sites.places.add(mesh.start(corner));
      const auto [sector, first] = start_of_fan(mesh, polygon, corner);
      for_each_in_fan(mesh, sector, first,
                      [&](PolygonId, CornerId each) { sites.of_corner[each] = site; });
    }
  }
  return sites;
}

std::vector<PolygonId> farthest_polygons(const MeshView& mesh, const Table<CornerId, SiteId>& sites,
                                         const Table<SiteId, double>& distances,
                                         const std::function<std::size_t(PolygonId)>& group_of) {
  const auto distance_of = [&](PolygonId polygon) {
    return distances[sites[mesh.polygons[polygon].corners.first]];
  };
  std::vector<PolygonId> farthest;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    if (mesh.is_gap(polygon)) continue;
    const std::size_t group = group_of(polygon);
    if (farthest.size() <= group) farthest.resize(group + 1);
    PolygonId& rival = farthest[group];
    if (!rival.valid() || distance_of(rival) < distance_of(polygon)) rival = polygon;
  }
  std::erase(farthest, PolygonId());
  return farthest;
}

}  // namespace navkiln::polyanya
