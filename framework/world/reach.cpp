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

using Node = TwoWayFlood::Node;
using Way = TwoWayFlood::Way;

// Islands, and the links between them that the query allows.
struct IslandGraph {
  const Query& query;

  [[nodiscard]] LinkIndex::Entries links_of(Node island, Way way) const {
    const LinkIndex& links = query.version.links();
    return way == Way::forward ? links.leaving(IslandId(island)) : links.entering(IslandId(island));
  }
  [[nodiscard]] std::size_t degree(Node island, Way way) const {
    return links_of(island, way).size();
  }
  [[nodiscard]] static double rank(Node /*island*/, Way /*way*/) { return 0; }

  template <class Visit>
  void for_each_next(Node island, Way way, const Visit& visit) const {
    for (const auto& [own, id] : links_of(island, way)) {
      const Passage& passage = query.view.passages[id];
      if (!query.allows(passage)) continue;
      visit(query.mesh.island((way == Way::forward ? passage.to : passage.from).polygon).value);
    }
  }
};

// The polygons that the query allows. Each side heads for the other, so in the open they soon meet.
struct PolygonGraph {
  const Query& query;
  Vec3 start;
  Vec3 focus;

  [[nodiscard]] static std::size_t degree(Node /*polygon*/, Way /*way*/) { return 0; }
  [[nodiscard]] double rank(Node polygon, Way way) const {
    const Vec3 corner = query.view.start(query.view.polygons[PolygonId(polygon)].corners.first);
    return ground_distance_squared(corner, way == Way::forward ? focus : start);
  }

  template <class Visit>
  void for_each_next(Node node, Way way, const Visit& visit) const {
    const MeshView& view = query.view;
    const PolygonId polygon(node);
    for (const CornerId edge : view.polygons[polygon].corners) {
      if (query.allows(view.corners[edge].neighbour)) visit(view.corners[edge].neighbour.value);
    }
    if (way == Way::back) {
      for (const auto& [own, id] : query.version.links().landing_in(polygon)) {
        if (query.allows(view.passages[id])) visit(view.passages[id].from.polygon.value);
      }
    } else if (view.passages_from.holds(polygon)) {
      for (const PassageId id : view.passages_from[polygon]) {
        if (query.allows(view.passages[id])) visit(view.passages[id].to.polygon.value);
      }
    }
  }
};

}  // namespace

Reach::Reach(const Query& query, std::span<const MeshPoint> starts, Vec3 focus)
    : query_(query),
      start_(starts.empty() ? focus : starts.front().position),
      focus_(focus),
      has_bans_(query.version.cost_table().bans_polygons(query.costs)) {
  Workspace& workspace = query.workspace;
  workspace.island_flood.begin(query.mesh.island_limit());
  if (has_bans_) workspace.polygon_flood.begin(query.view.polygons.size());
  for (const MeshPoint& start : starts) {
    workspace.island_flood.add_start(query.mesh.island(start.polygon).value);
    if (has_bans_) workspace.polygon_flood.add_start(start.polygon.value);
  }
}

bool Reach::may_include(PolygonId polygon) {
  return query_.allows(polygon) &&
         query_.workspace.island_flood.leads_to(query_.mesh.island(polygon).value,
                                                IslandGraph{query_}) == true;
}

std::optional<bool> Reach::includes_within(std::uint64_t steps, PolygonId polygon) {
  if (!may_include(polygon)) return false;
  if (!has_bans_) return true;
  return query_.workspace.polygon_flood.leads_to(polygon.value,
                                                 PolygonGraph{query_, start_, focus_}, steps);
}

// The window round the target grows until nothing outside it could be closer.
MeshPoint Reach::closest_to(Vec3 target, const MeshPoint& known) {
  MeshPoint best = known;
  double gap = distance(target, known.position);
  Array<PolygonId> near(query_.workspace.context.scratch());
  for (double radius = gap / 256;; radius = std::min(4 * radius, gap)) {
    near.clear();
    query_.mesh.list_polygons(Bounds{target, target}.grown({radius, radius, radius}), near);
    for (const PolygonId polygon : near) {
      if (!may_include(polygon)) continue;
      const Vec3 offer = nearest_in(query_.mesh, polygon, target);
      if (distance(target, offer) >= gap || !includes(polygon)) continue;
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
  Reach reach(query, workspace.starts, to.position);
  return std::ranges::any_of(workspace.goals,
                             [&](const MeshPoint& goal) { return reach.includes(goal.polygon); });
}

}  // namespace navkiln
