// Dijkstra's algorithm is a breadth-first visit whose queue gives the cheapest vertex first.
// Boost's ready-made form clears a table of the whole graph for each search, and stops early only
// by an exception, so this one hands the visit a queue that runs dry at the goal.

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/detail/d_ary_heap.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <functional>
#include <vector>

#include <navkiln/kit/search/expansion.hpp>
#include "planner/astar/portal_graph.hpp"

namespace navkiln {
namespace {

using astar::PortalGraph;
using astar::Stop;
using astar::StopId;

struct Leg {
  StopId from;
  StopId to;
  double cost = 0;

  bool operator==(const Leg&) const = default;
};

// The stops as Boost.Graph sees them. The visit asks for one stop's legs at a time.
struct Graph {
  // NOLINTBEGIN(readability-identifier-naming): Boost.Graph looks these names up
  using vertex_descriptor = StopId;
  using edge_descriptor = Leg;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;
  using out_edge_iterator = std::vector<Leg>::const_iterator;
  using degree_size_type = std::size_t;
  // NOLINTEND(readability-identifier-naming)

  PortalGraph& stops;
  std::vector<Leg>& legs;

  void list_legs(StopId id) const {
    legs.clear();
    const MeshView& mesh = stops.mesh();
    const Stop from = stops[id];
    const double rate = stops.rate_in(from.polygon);
    for (const CornerId edge : mesh.polygons[from.polygon].corners) {
      if (!stops.may_leave(from, mesh.corners[edge], rate)) continue;
      for (const StopId to : stops.stops_on(edge)) {
        legs.push_back({id, to, rate * ground_distance(from.position, stops[to].position)});
      }
    }
    stops.for_each_link(from, [&](StopId to, double cost) { legs.push_back({id, to, cost}); });
  }

  [[maybe_unused]] friend StopId source(const Leg& leg, const Graph& /*graph*/) { return leg.from; }
  friend StopId target(const Leg& leg, const Graph& /*graph*/) { return leg.to; }
  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(StopId id, const Graph& graph) {
    graph.list_legs(id);
    return {graph.legs.begin(), graph.legs.end()};
  }
  [[maybe_unused]] friend std::size_t out_degree(StopId id, const Graph& graph) {
    graph.list_legs(id);
    return graph.legs.size();
  }
};

// A value for each stop, in a table that grows with the graph.
template <class T>
struct PerStop {
  Table<StopId, T>* values;

  T& operator()(StopId id) const {
    if (!values->holds(id)) values->resize(id.value + 1);
    return (*values)[id];
  }
};

struct CostOf {
  PortalGraph* stops;

  double operator()(StopId id) const { return (*stops)[id].cost; }
};

// The open stops that could still beat the best whole way.
class Frontier {
 public:
  explicit Frontier(PortalGraph& stops)
      : stops_(stops), heap_(CostOf{&stops}, PerStop<std::size_t>{&places_}) {}

  // The visit asks this once before each stop that it expands.
  [[nodiscard]] bool empty() const {
    if (heap_.empty() || stops_[top()].cost >= stops_.best_cost()) return true;
    return top() != PortalGraph::start &&
           !kit::may_expand(*request_, stops_[top()].position, *route_);
  }
  [[nodiscard]] const StopId& top() const { return heap_.top(); }
  void pop() { heap_.pop(); }
  void push(StopId id) { heap_.push(id); }
  void cheapen(StopId id) { heap_.update(id); }

  // Call it while the stops of the last search are still there.
  void begin(const SearchRequest& request, Route& route) {
    while (!heap_.empty()) heap_.pop();
    request_ = &request;
    route_ = &route;
  }

 private:
  template <class Function>
  using Map = boost::function_property_map<Function, StopId>;

  PortalGraph& stops_;
  const SearchRequest* request_ = nullptr;
  Route* route_ = nullptr;
  Table<StopId, std::size_t> places_;  // in the heap
  boost::d_ary_heap_indirect<StopId, 4, Map<PerStop<std::size_t>>, Map<CostOf>, std::less<>> heap_;
};

struct Relaxer : boost::default_bfs_visitor {
  Frontier& frontier;

  static void tree_edge(const Leg& leg, const Graph& graph) { relax(leg, graph.stops); }
  void gray_target(const Leg& leg, const Graph& graph) {
    if (relax(leg, graph.stops)) frontier.cheapen(leg.to);
  }

  static bool relax(const Leg& leg, PortalGraph& stops) {
    const double cost = stops[leg.from].cost + leg.cost;
    if (cost >= stops[leg.to].cost) return false;
    stops[leg.to].cost = cost;
    stops[leg.to].parent = leg.from;
    stops.try_to_arrive(leg.to);
    return true;
  }
};

struct LinksOfVersion final : PlannerUpdate {
  explicit LinksOfVersion(const MeshQueries& queries) : version(&queries), rates(queries.mesh()) {}

  const MeshQueries* version;
  kit::LinkRates rates;
};

class DijkstraSearcher final : public Searcher {
 public:
  explicit DijkstraSearcher(const LinksOfVersion& original) : original_(original) {}

  void search(const SearchRequest& request, Route& route, Context& /*context*/) override {
    frontier_.begin(request, route);
    stops_.begin(request, rules_for(request));
    colours_.clear();
    boost::breadth_first_visit(
        Graph{stops_, legs_}, PortalGraph::start, frontier_, Relaxer{.frontier = frontier_},
        boost::make_function_property_map<StopId>(PerStop<boost::default_color_type>{&colours_}));
    if (!route.over_budget) stops_.finish(route);
  }

 private:
  [[nodiscard]] astar::StopRules rules_for(const SearchRequest& request) const {
    const auto* edited = static_cast<const LinksOfVersion*>(request.update);
    const LinksOfVersion& links = edited != nullptr ? *edited : original_;
    if (links.version == &request.queries) return astar::StopRules::of(request, links.rates);
    return astar::StopRules::of(request, kit::LinkRates(request.queries.mesh()));
  }

  const LinksOfVersion& original_;
  PortalGraph stops_;
  Frontier frontier_{stops_};
  Table<StopId, boost::default_color_type> colours_;
  std::vector<Leg> legs_;
};

class PreparedDijkstra final : public PreparedPlanner {
 public:
  explicit PreparedDijkstra(const MeshQueries& original) : original_(original) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<DijkstraSearcher>(original_);
  }

  std::unique_ptr<PlannerUpdate> update(const UpdateRequest& request,
                                        Context& /*context*/) const override {
    return std::make_unique<LinksOfVersion>(request.queries);
  }

 private:
  LinksOfVersion original_;
};

class Dijkstra final : public Planner {
 public:
  static PluginInfo describe() {
    return {.name = "dijkstra",
            .summary = "Cheapest-first search over the middles of portals, on Boost.Graph",
            .citation = "Dijkstra, A Note on Two Problems in Connexion with Graphs, 1959",
            .capabilities = {Capability::area_costs, Capability::links, Capability::follows_edits,
                             Capability::follows_tiles}};
  }

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& /*context*/) const override {
    return std::make_unique<PreparedDijkstra>(request.queries);
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Dijkstra)
