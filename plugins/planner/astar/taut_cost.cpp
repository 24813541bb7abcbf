#include "taut_cost.hpp"

#include "smoother/funnel/funnel.hpp"

namespace navkiln::astar {

double taut_cost(const SearchRequest& request, const Route& route, Memory* memory) {
  double cost = 0;
  MeshPoint from = request.from;
  std::size_t done = 0;
  const auto walk_to = [&](const MeshPoint& to, std::size_t portals) {
    const Corridor leg(route.corridor.begin() + done, route.corridor.begin() + portals, memory);
    const Array<funnel::Bend> path =
        funnel::pull_taut({request.queries, from, to, leg, request.costs}, memory);
    for (std::size_t i = 1; i < path.size(); ++i) {
      const Vec3 step = path[i].point.position - path[i - 1].point.position;
      const double on_ground = path[i].cost - path[i - 1].cost;
      if (on_ground > 0) cost += on_ground * length(step) / ground_distance({}, step);
    }
    done = portals;
  };
  for (const RouteLink& link : route.links) {
    const Passage& passage = request.queries.mesh().passages[link.passage];
    walk_to(passage.from, link.after);
    cost += request.costs.of(passage);
    from = passage.to;
  }
  walk_to(request.to, route.corridor.size());
  return cost;
}

}  // namespace navkiln::astar
