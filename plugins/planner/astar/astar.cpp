#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <navkiln/kit/search/expansion.hpp>
#include "heuristic.hpp"
#include "planner/polyanya/dead_ends.hpp"
#include "portal_graph.hpp"
#include "taut_cost.hpp"

namespace navkiln {
namespace {

using astar::Crossing;
using astar::Heuristic;
using astar::Landmarks;
using astar::Metric;
using astar::PortalGraph;
using astar::Stop;
using astar::StopId;
using astar::taut_cost;

struct Options {
  double weight = 1;
  bool midpoints = false;
  bool landmarks = true;
};

// Each route keeps its own count and trace of expanded nodes.
void swap_ways(Route& a, Route& b) {
  std::swap(a.found, b.found);
  std::swap(a.corridor, b.corridor);
  std::swap(a.links, b.links);
  std::swap(a.graph_cost, b.graph_cost);
}

class AStarSearcher final : public Searcher {
 public:
  AStarSearcher(const polyanya::DeadEnds& dead_ends, const Landmarks* landmarks, Options options)
      : heuristic_(landmarks), dead_ends_(dead_ends), options_(options) {}

  // A stop that slides to suit the goal is in the wrong place for a way that heads for a link or a
  // road first. Such ways are sought on the stops that `dijkstra` has, which stay where they are.
  void search(const SearchRequest& request, Route& route, Context& context) override {
    const astar::OpenLinks links = astar::OpenLinks::of(request);
    heuristic_.begin(request);
    const bool slides = !options_.midpoints && request.costs.uniform;
    if (!links.any) {
      run(request, links, slides, route);
      return;
    }

    // The way on foot is found quickly, and often shows that no link can pay.
    const MeshQueries& queries = request.queries;
    if (slides && queries.island(request.from.polygon) == queries.island(request.to.polygon)) {
      run(request, {}, slides, route);
    }
    const double through_links = heuristic_.allow_for_links(request, links);
    Memory* const memory = context.scratch();
    const auto cost_of = [&](const Route& way) { return taut_cost(request, way, memory); };
    const bool is_settled = route.found && route.graph_cost <= through_links &&
                            !heuristic_.may_have_misled(request.from.position, cost_of(route));
    if (is_settled || route.over_budget) return;

    Route walk(route.corridor.get_allocator().resource());
    swap_ways(walk, route);
    run(request, links, false, route);
    if (!walk.found || !route.found) return;
    const bool is_same = route.links.empty() && route.corridor == walk.corridor;
    if (is_same || cost_of(walk) <= cost_of(route)) swap_ways(walk, route);
  }

 private:
  // A way must be better by more than rounding, so that none improves on a part of itself.
  static constexpr double clearly_less = 1 - 1e-12;

  void run(const SearchRequest& request, const astar::OpenLinks& links, bool slides, Route& route) {
    open_.clear();
    graph_.begin(request, links);
    slides_ = slides;
    uniform_ = request.costs.uniform;
    // A dead end may hold a link, or a road that is worth going in for.
    skips_dead_ends_ = uniform_ && !links.any;
    goal_rank_ = dead_ends_.rank_of(request.queries.origin(request.to.polygon));

    expand(PortalGraph::start);
    while (!open_.empty() && open_.lowest_key() < graph_.best_cost()) {
      const StopId id(open_.pop());
      if (graph_[id].expanded) continue;
      if (!kit::may_expand(request, graph_[id].position, route)) break;
      expand(id);
    }
    graph_.finish(route);
  }

  void expand(StopId id) {
    const MeshView& mesh = graph_.mesh();
    const Stop from = graph_[id];
    graph_[id].expanded = true;
    const double rate = graph_.rate_in(from.polygon);
    const auto cost_at = [&](const Crossing& crossing) {
      return from.cost + rate * ground_distance(from.position, crossing.position);
    };
    const IdRange<CornerId> edges = mesh.polygons[from.polygon].corners;
    for (const CornerId edge : exits_among(edges, from.portal)) {
      if (!graph_.may_leave(from, mesh.corners[edge], rate)) continue;
      const astar::Portal portal = heuristic_.look_at(mesh, edge, edges.after(edge));
      const IdRange<StopId> stops = graph_.stops_on(edge);
      if (slides_ && stops.size() == 1) {
        const Crossing crossing = heuristic_.best_crossing(portal, from.position);
        slide(id, stops.first, crossing, cost_at(crossing));
        continue;
      }
      for (const StopId to : stops) {
        const Crossing crossing = heuristic_.crossing_at(portal, graph_[to].position);
        relax(id, to, crossing, cost_at(crossing));
      }
    }
    graph_.for_each_link(from, [&](StopId to, double cost) {
      const Vec3 end = graph_[to].position;
      relax(id, to, {end, heuristic_.straight_from(end)}, from.cost + cost);
    });
  }

  // Weeds out walls, and what cannot pay, without a branch for each edge.
  std::span<const CornerId> exits_among(IdRange<CornerId> edges, CornerId entrance) {
    if (exits_.size() < edges.size()) exits_.resize(edges.size());
    const CornerId no_return = uniform_ ? entrance : CornerId();
    std::size_t count = 0;
    for (const CornerId edge : edges) {
      const CornerId twin = graph_.mesh().corners[edge].twin;
      const bool misleads = skips_dead_ends_ && dead_ends_.misleads(edge, goal_rank_);
      exits_[count] = edge;
      count += int{twin.valid()} & int{twin != no_return} & int{!misleads};
    }
    return {exits_.data(), count};
  }

  [[nodiscard]] bool improves(StopId id, double estimate) {
    return estimate < std::min(graph_[id].estimate, graph_.best_cost()) * clearly_less;
  }

  // Moves a portal's only stop. One that other ways lead through must stay, so it gets a successor.
  void slide(StopId parent, StopId id, const Crossing& crossing, double cost) {
    if (!improves(id, cost + crossing.to_go)) return;
    open(parent, graph_[id].expanded ? graph_.renew_stop_on(graph_[id].portal) : id, crossing,
         cost);
  }

  void relax(StopId parent, StopId id, const Crossing& crossing, double cost) {
    if (improves(id, cost + crossing.to_go)) open(parent, id, crossing, cost);
  }

  void open(StopId parent, StopId id, const Crossing& crossing, double cost) {
    Stop& stop = graph_[id];
    stop.position = crossing.position;
    stop.cost = cost;
    stop.estimate = cost + crossing.to_go;
    stop.parent = parent;
    stop.expanded = false;
    graph_.try_to_arrive(id);
    open_.push(cost + options_.weight * crossing.to_go, id.value);
  }

  Heuristic heuristic_;
  const polyanya::DeadEnds& dead_ends_;
  Options options_;
  PortalGraph graph_;
  kit::OpenList open_;
  std::vector<CornerId> exits_;
  bool slides_ = true;
  bool uniform_ = true;
  bool skips_dead_ends_ = false;
  std::uint32_t goal_rank_ = 0;
};

class PreparedAStar final : public PreparedPlanner {
 public:
  PreparedAStar(const NavMesh& mesh, Options options, const Context& context)
      : dead_ends_(mesh), options_(options) {
    if (!options.landmarks) return;
    landmarks_.emplace(mesh, options.midpoints ? Metric::midpoints : Metric::ground, context);
  }

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<AStarSearcher>(dead_ends_, landmarks_ ? &*landmarks_ : nullptr,
                                           options_);
  }

 private:
  polyanya::DeadEnds dead_ends_;
  std::optional<Landmarks> landmarks_;
  Options options_;
};

class AStar final : public Planner {
 public:
  static PluginInfo describe() {
    return {
        .name = "astar",
        .summary = "Best-first search over portals, led by landmarks and the distance to the goal",
        .citation =
            "Hart, Nilsson and Raphael, A Formal Basis for the Heuristic "
            "Determination of Minimum Cost Paths, 1968",
        .capabilities = {Capability::area_costs, Capability::links, Capability::follows_edits},
        .parameters = {{.name = "weight",
                        .default_value = 1.0,
                        .min = 1,
                        .max = 1000,
                        .help = "Multiplies the heuristic. Above 1 it trades length for speed"},
                       {.name = "heuristic",
                        .default_value = std::string("landmarks"),
                        .choices = {"landmarks", "euclidean"},
                        .help = "What estimates the rest of the way: prepared distances that "
                                "know of walls, or the straight line alone"},
                       {.name = "nodes",
                        .default_value = std::string("best-point"),
                        .choices = {"best-point", "midpoint"},
                        .help = "Where the search crosses a portal: at the point that suits "
                                "the goal, or in the middle"}}};
  }

  explicit AStar(const Parameters& parameters)
      : options_{.weight = parameters.number("weight"),
                 .midpoints = parameters.text("nodes") == "midpoint",
                 .landmarks = parameters.text("heuristic") == "landmarks"} {}

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& context) const override {
    return std::make_unique<PreparedAStar>(request.mesh, options_, context);
  }

 private:
  Options options_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::AStar)
