#include <memory>
#include <navkiln/stages/planner.hpp>
#include <set>

namespace {

using namespace navkiln;

// Dijkstra's search from the goal, so that each polygon learns its portal towards it.
class CentreSearcher final : public Searcher {
 public:
  explicit CentreSearcher(const NavMesh& mesh) : mesh_(mesh) {}

  void search(const SearchRequest& request, Route& route, Context& context) override {
    Table<PolygonId, double> cost(mesh_.polygons.size(), infinity, context.scratch());
    Table<PolygonId, CornerId> way_out(mesh_.polygons.size(), context.scratch());
    std::set<std::pair<double, PolygonId>> open{{0, request.to.polygon}};
    cost[request.to.polygon] = 0;
    const auto cost_within = [&](PolygonId polygon, Vec3 portal) {
      return distance(mesh_.centre(polygon), portal) * request.costs[mesh_.polygons[polygon].area];
    };

    while (!open.empty() && open.begin()->second != request.from.polygon) {
      const PolygonId here = open.extract(open.begin()).value().second;
      route.over_budget = route.expanded == request.budget;
      if (route.over_budget) return;
      ++route.expanded;
      if (request.trace) route.trace.push_back(mesh_.centre(here));
      for (const CornerId edge : mesh_.polygons[here].corners) {
        const PolygonId next = mesh_.corners[edge].neighbour;
        if (!next.valid()) continue;
        const Vec3 portal = lerp(mesh_.start(edge), mesh_.end(edge), 0.5);
        const double total = cost[here] + cost_within(here, portal) + cost_within(next, portal);
        if (total >= cost[next]) continue;  // as it is in a forbidden area, whose cost is infinite
        open.erase({cost[next], next});
        open.emplace(total, next);
        cost[next] = total;
        way_out[next] = mesh_.corners[edge].twin;
      }
    }

    route.found = !open.empty();
    route.graph_cost = cost[request.from.polygon];
    for (CornerId portal = way_out[request.from.polygon]; portal.valid();
         portal = way_out[mesh_.corners[portal].neighbour]) {
      route.corridor.push_back(portal);
    }
  }

 private:
  const NavMesh& mesh_;
};

// The place for what all searches share, such as a graph or landmarks.
class Prepared final : public PreparedPlanner {
 public:
  explicit Prepared(const NavMesh& mesh) : mesh_(mesh) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<CentreSearcher>(mesh_);
  }

 private:
  const NavMesh& mesh_;
};

class CentreToCentre final : public Planner {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin",
            .summary = "The cheapest way from polygon centre to polygon centre",
            .capabilities = {Capability::area_costs}};
  }

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& /*context*/) const override {
    return std::make_unique<Prepared>(request.mesh);
  }
};

}  // namespace

NAVKILN_PLUGIN(CentreToCentre)
