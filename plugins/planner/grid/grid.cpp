#include <navkiln/stages/planner.hpp>

#include "grid_searcher.hpp"
#include "lattice.hpp"

namespace navkiln {
namespace {

class PreparedGrid final : public PreparedPlanner {
 public:
  PreparedGrid(const PrepareRequest& request, double cell, bool diagonals, NodeTables& tables,
               Context& context)
      : queries_(request.queries), lattice_(request, cell, diagonals, context), tables_(tables) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<GridSearcher>(queries_, lattice_, tables_);
  }

 private:
  const MeshQueries& queries_;
  Lattice lattice_;
  NodeTables& tables_;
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
                           {.name = "cell",
                            .default_value = 0.0,
                            .min = 0,
                            .max = 1e9,
                            .unit = "level units",
                            .help = "The side of a cell. 0 takes the mesh's own grid"}}};
  }

  explicit GridPlanner(const Parameters& parameters)
      : cell_(parameters.number("cell")), diagonals_(parameters.integer("neighbours") == 8) {
    if (diagonals_ || parameters.integer("neighbours") == 4) return;
    throw Error("planner.grid.neighbours is " + std::to_string(parameters.integer("neighbours")),
                "it must be 4 or 8");
  }

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& context) const override {
    const double cell = cell_ > 0 ? cell_ : request.mesh.grid.cell;
    return std::make_unique<PreparedGrid>(request, cell, diagonals_, tables_, context);
  }

 private:
  double cell_;
  bool diagonals_;
  mutable NodeTables tables_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::GridPlanner)
