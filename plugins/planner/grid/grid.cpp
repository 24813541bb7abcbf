#include <algorithm>
#include <navkiln/kit/search.hpp>
#include <numbers>

namespace navkiln {
namespace {

using kit::NodeId;

// A way must be better by more than rounding, or the many equal ways of a grid would all be tried.
constexpr double clearly_less = 1 - 1e-12;

// Moves between cells are at most √2 times as long as the straight line. Counting the legs off the
// cells dearer than that keeps a path on the cells where there are any, and the heuristic a bound.
constexpr double portal_factor = 2;

// A* from cell to cell. If cells alone do not lead to the goal, a second search may also leave
// them for the middles of portals.
class GridSearcher final : public Searcher {
 public:
  GridSearcher(const kit::CellGrid& grid, kit::NodeTablePool& tables)
      : grid_(grid), tables_(tables) {}

  void search(const SearchRequest& request, Route& route, Context& /*context*/) override {
    kit::NodeTablePool::Loan loan(tables_);
    const kit::CellGraph cells(grid_, request, infinity);
    if (cells.first_cell().valid() && cells.last_cell().valid()) {
      run(cells, request, loan.table(), route);
    }
    if (route.found || route.over_budget) return;
    run(kit::CellGraph(grid_, request, portal_factor), request, loan.table(), route);
  }

 private:
  void run(const kit::CellGraph& graph, const SearchRequest& request, kit::NodeTable& nodes,
           Route& route) {
    const kit::CellId last = graph.last_cell();
    const Vec3 target =
        grid_.raster().unturned((last.valid() ? grid_.centre(last) : request.to).position);
    const auto heuristic = [&](NodeId node) {
      const Vec3 here = grid_.raster().unturned(graph.point(node).position);
      return request.costs.cheapest * grid_distance(target - here);
    };
    const auto expand = [&](NodeId node) {
      graph.for_each_move(node, [&, so_far = nodes.cost(node)](NodeId next, double step) {
        const double cost = so_far + step;
        if (cost >= nodes.cost(next) * clearly_less) return;
        nodes.reach(next, node, cost);
        if (next != graph.goal()) open_.push(cost + heuristic(next), next.value);
      });
    };

    open_.clear();
    nodes.begin(graph.size());
    nodes.reach(graph.start(), {}, 0);
    expand(graph.start());
    while (!open_.empty() && open_.lowest_key() < nodes.cost(graph.goal())) {
      const NodeId node(open_.pop());
      if (!nodes.close(node)) continue;
      if (nodes.cost(node) + heuristic(node) >= nodes.cost(graph.goal()) * clearly_less) continue;
      if (!graph.may_expand(node, route)) return;
      expand(node);
    }
    graph.write_route(nodes, route);
  }

  // The octile distance, or without diagonals the Manhattan one.
  [[nodiscard]] double grid_distance(Vec3 offset) const {
    const auto [shorter, longer] = std::minmax({std::abs(offset.x), std::abs(offset.z)});
    return longer + (grid_.has_diagonals() ? std::numbers::sqrt2 - 1 : 1) * shorter;
  }

  const kit::CellGrid& grid_;
  kit::NodeTablePool& tables_;
  kit::OpenList open_;
};

class GridPlanner final : public Planner {
 public:
  static PluginInfo describe() {
    return {.name = "grid",
            .summary = "A* over cells sampled from the mesh. Its path is their centres, unsmoothed",
            .capabilities = {Capability::area_costs},
            .parameters = {{.name = "neighbours",
                            .default_value = std::int64_t{8},
                            .min = 4,
                            .max = 8,
                            .help = "4, or 8 for diagonal moves too, which cut no corner"},
                           kit::CellGrid::cell_parameter()}};
  }

  explicit GridPlanner(const Parameters& parameters)
      : options_{.planner = "grid",
                 .cell = parameters.number("cell"),
                 .diagonals = parameters.integer("neighbours") == 8} {
    if (options_.diagonals || parameters.integer("neighbours") == 4) return;
    throw Error("planner.grid.neighbours is " + std::to_string(parameters.integer("neighbours")),
                "it must be 4 or 8");
  }

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& context) const override {
    return std::make_unique<kit::PreparedGrid<GridSearcher>>(request, options_, tables_, context);
  }

 private:
  kit::CellGridOptions options_;
  mutable kit::NodeTablePool tables_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::GridPlanner)
