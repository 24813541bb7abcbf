#include "cheapest_corridor.hpp"

#include "visibility_graph.hpp"

namespace navkiln {
namespace {

// At a bend, a walk may step into a polygon that only touches the way, and straight back out.
bool walk_on(const SearchRequest& request, MeshPoint from, MeshPoint to, Route& route) {
  const MeshQueries& queries = request.queries;
  from.position.y = queries.height(from.polygon, from.position);
  to.position.y = queries.height(to.polygon, to.position);
  Corridor crossed(route.corridor.get_allocator());
  const std::optional<double> cost = queries.walk_straight(from, to, request.costs, &crossed);
  route.graph_cost += cost.value_or(0);
  const std::size_t first = route.links.empty() ? 0 : route.links.back().after;
  for (const CornerId portal : crossed) {
    if (route.corridor.size() > first &&
        route.corridor.back() == queries.mesh().corners[portal].twin) {
      route.corridor.pop_back();
    } else {
      route.corridor.push_back(portal);
    }
  }
  return cost.has_value();
}

}  // namespace

void find_cheapest_corridor(const SearchRequest& request, double spacing, double to_beat,
                            Route& route) {
  const MeshQueries& queries = request.queries;
  const MeshView& mesh = queries.mesh();
  std::vector<MeshPoint> points{just_inside(request.from, queries),
                                just_inside(request.to, queries)};
  std::vector<VisibilityGraph::Jump> jumps;
  std::vector<PassageId> passages;  // beside those
  double least_rate = request.costs.cheapest;
  for (const PassageId id : mesh.passages.ids()) {
    const Passage& passage = mesh.passages[id];
    const auto allows = [&](const MeshPoint& end) {
      return request.costs.allows(mesh.polygons[end.polygon].area);
    };
    if (passage.link == nullptr || !request.costs.allows(passage.area) || !allows(passage.from) ||
        !allows(passage.to))
      continue;
    const auto first = static_cast<std::uint32_t>(points.size());
    points.insert(points.end(),
                  {just_inside(passage.from, queries), just_inside(passage.to, queries)});
    jumps.push_back({first, first + 1, request.costs.of(passage)});
    passages.push_back(id);
    const double span = ground_distance(passage.from.position, passage.to.position);
    if (jumps.back().cost < least_rate * span) least_rate = jumps.back().cost / span;
  }
  if (to_beat <= least_rate * ground_distance(request.from.position, request.to.position)) return;

  std::vector<PolygonId> polygons;
  for (const PolygonId polygon : mesh.polygons.ids()) polygons.push_back(polygon);
  const auto way = VisibilityGraph({queries, request.costs, polygons, points, spacing})
                       .cheapest_way({0, 1, jumps, least_rate, to_beat});
  for (std::size_t i = 1; i < way.size(); ++i) {
    if (const VisibilityGraph::Jump* jump = way[i].jump) {
      route.links.push_back(
          {static_cast<std::uint32_t>(route.corridor.size()), passages[jump - jumps.data()]});
      route.graph_cost += jump->cost;
    } else if (!walk_on(request, way[i - 1].point, way[i].point, route)) {
      return;
    }
  }
  route.found = !way.empty();
}

}  // namespace navkiln
