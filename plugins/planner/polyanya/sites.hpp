#pragma once

#include <functional>
#include <navkiln/mesh_view.hpp>
#include <vector>

// What the landmarks of `astar` and `polyanya` share. Each measures its distances in its own way.
namespace navkiln::polyanya {

// A place whose distance from each landmark is known.
using SiteId = Id<struct SiteTag>;

struct Sites {
  Table<CornerId, SiteId> of_corner;
  Table<SiteId, Vec3> places;
};

// A site at each vertex. A pinch vertex has one for each of its fans.
Sites sites_at_vertices(const MeshView& mesh);

// For each group of polygons, such as an island, the one whose first corner is farthest.
std::vector<PolygonId> farthest_polygons(const MeshView& mesh, const Table<CornerId, SiteId>& sites,
                                         const Table<SiteId, double>& distances,
                                         const std::function<std::size_t(PolygonId)>& group_of);

}  // namespace navkiln::polyanya
