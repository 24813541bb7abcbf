#include "reach.hpp"

#include <algorithm>

namespace navkiln {
namespace {

// Seen from above, at the height of the surface.
Vec3 nearest_in(const MeshVersion& mesh, PolygonId polygon, Vec3 target) {
  Vec3 nearest = target;
  if (!mesh.covers(polygon, target)) {
    const MeshView& view = mesh.mesh();
    nearest = view.start(view.polygons[polygon].corners.first);
    for (const CornerId edge : view.polygons[polygon].corners) {
      const Vec3 offer = nearest_on_segment(target, view.start(edge), view.end(edge));
      if (ground_distance_squared(target, offer) < ground_distance_squared(target, nearest)) {
        nearest = offer;
      }
    }
  }
  return {nearest.x, mesh.height(polygon, nearest), nearest.z};
}

}  // namespace

Reach Reach::of_islands(const Query& query, std::span<const MeshPoint> starts) {
  const Reach reach(query, true);
  reach.begin(starts);
  const std::vector<std::uint32_t>& open = query.workspace.open;
  for (std::size_t next = 0; next < open.size();) {
    for (const auto& [island, id] : query.version.departures(IslandId(open[next++]))) {
      const Passage& passage = query.view.passages[id];
      if (query.allows(passage)) reach.add(passage.to.polygon);
    }
  }
  return reach;
}

Reach Reach::exact(const Query& query, std::span<const MeshPoint> starts,
                   std::span<const MeshPoint> goals) {
  const Reach islands = of_islands(query, starts);
  const bool settled = !query.version.cost_table().bans_polygons(query.costs) ||
                       (!goals.empty() && !islands.includes_any(goals));
  if (settled) return islands;

  const Reach reach(query, false);
  reach.begin(starts);
  const MeshView& view = query.view;
  const std::vector<std::uint32_t>& open = query.workspace.open;
  for (std::size_t next = 0; next < open.size() && !reach.includes_any(goals);) {
    const PolygonId polygon(open[next++]);
    for (const CornerId edge : view.polygons[polygon].corners) {
      if (query.allows(view.corners[edge].neighbour)) reach.add(view.corners[edge].neighbour);
    }
    if (!view.passages_from.holds(polygon)) continue;
    for (const PassageId id : view.passages_from[polygon]) {
      if (query.allows(view.passages[id])) reach.add(view.passages[id].to.polygon);
    }
  }
  return reach;
}

void Reach::begin(std::span<const MeshPoint> starts) const {
  query_.workspace.marks.begin(by_islands_ ? query_.mesh.island_limit()
                                           : query_.view.polygons.size());
  query_.workspace.open.clear();
  for (const MeshPoint& start : starts) add(start.polygon);
}

void Reach::add(PolygonId polygon) const {
  const std::uint32_t number = by_islands_ ? query_.mesh.island(polygon).value : polygon.value;
  if (query_.workspace.marks.add(number)) query_.workspace.open.push_back(number);
}

bool Reach::includes(PolygonId polygon) const {
  return query_.workspace.marks.has(by_islands_ ? query_.mesh.island(polygon).value
                                                : polygon.value);
}

bool Reach::includes_any(std::span<const MeshPoint> points) const {
  return std::any_of(points.begin(), points.end(),
                     [&](const MeshPoint& point) { return includes(point.polygon); });
}

// The window round the target grows until nothing outside it could be closer.
MeshPoint Reach::closest_to(Vec3 target, const MeshPoint& known) const {
  MeshPoint best = known;
  double gap = distance(target, known.position);
  Array<PolygonId> near(query_.workspace.context.scratch());
  for (double radius = gap / 256;; radius = std::min(4 * radius, gap)) {
    near.clear();
    query_.mesh.list_polygons(Bounds{target, target}.grown({radius, radius, radius}), near);
    for (const PolygonId polygon : near) {
      if (!includes(polygon)) continue;
      const Vec3 offer = nearest_in(query_.mesh, polygon, target);
      if (distance(target, offer) >= gap) continue;
      best = {offer, polygon};
      gap = distance(target, offer);
    }
    if (gap <= radius || radius == 0) return best;
  }
}

bool is_reachable(const Query& query, const SnappedPoint& from, const SnappedPoint& to) {
  Workspace& workspace = query.workspace;
  query.list_sides(from, workspace.starts);
  query.list_sides(to, workspace.goals);
  return Reach::exact(query, workspace.starts, workspace.goals).includes_any(workspace.goals);
}

}  // namespace navkiln
