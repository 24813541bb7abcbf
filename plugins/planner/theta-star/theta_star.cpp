#include <navkiln/kit/search.hpp>

namespace {

using namespace navkiln;
using kit::NodeId;

// A* on cells, in which a node's parent may be any node in sight. So paths run at any angle.
class ThetaSearcher final : public Searcher {
 public:
  ThetaSearcher(const kit::CellGrid& grid, kit::NodeTablePool& tables)
      : grid_(grid), tables_(tables) {}

  void search(const SearchRequest& request, Route& route, Context& /*context*/) override {
    const kit::CellGraph graph(grid_, request);
    kit::NodeTablePool::Loan loan(tables_);
    kit::NodeTable& nodes = loan.table();
    const auto open = [&](NodeId node, NodeId parent, double cost) {
      nodes.reach(node, parent, cost);
      const double to_go = ground_distance(graph.point(node).position, request.to.position);
      open_.push(cost + request.costs.cheapest * to_go, node.value);
    };

    open_.clear();
    nodes.begin(graph.size());
    open(graph.start(), graph.start(), 0);
    while (!open_.empty()) {
      const NodeId node(open_.pop());
      if (!nodes.close(node)) continue;
      if (node == graph.goal()) break;
      if (!graph.may_expand(node, route)) return;
      graph.for_each_move(node, [&](NodeId next, double step) {
        if (nodes.is_closed(next)) return;
        const auto [parent, cost] = best_way(graph, nodes, node, next, step);
        if (cost < nodes.cost(next)) open(next, parent, cost);
      });
    }
    graph.write_route(nodes, route);
  }

 private:
  struct Way {
    NodeId parent;
    double cost;
  };

  // The paper's path 1 goes through `node`, and path 2 straight from its parent. Over dear ground
  // path 2 can cost more. It wins a tie, so that a straight line gets no needless corners.
  static Way best_way(const kit::CellGraph& graph, const kit::NodeTable& nodes, NodeId node,
                      NodeId next, double step) {
    const NodeId parent = nodes.parent(node);
    const Way through{node, nodes.cost(node) + step};
    const Way straight{parent, nodes.cost(parent) + graph.straight_cost(parent, next)};
    return straight.cost <= through.cost * (1 + 1e-12) ? straight : through;
  }

  const kit::CellGrid& grid_;
  kit::NodeTablePool& tables_;
  kit::OpenList open_;
};

class ThetaStar final : public Planner {
 public:
  static PluginInfo describe() {
    return {.name = "theta-star",
            .summary = "A* over cells whose paths run at any angle, straight between corners",
            .citation =
                "Nash, Daniel, Koenig and Felner, Theta*: Any-Angle Path Planning on Grids, 2007",
            .capabilities = {Capability::area_costs},
            .parameters = {kit::CellGrid::cell_parameter()}};
  }

  explicit ThetaStar(const Parameters& parameters)
      : options_{.planner = "theta-star", .cell = parameters.number("cell")} {}

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& context) const override {
    return std::make_unique<kit::PreparedGrid<ThetaSearcher>>(request, options_, tables_, context);
  }

 private:
  kit::CellGridOptions options_;
  mutable kit::NodeTablePool tables_;
};

}  // namespace

NAVKILN_PLUGIN(ThetaStar)
