#pragma once

#include <memory>
#include <navkiln/kit/search/cell_grid.hpp>
#include <navkiln/kit/search/node_table.hpp>

namespace navkiln::kit {

// What a planner on cells prepares. It makes each searcher as `GridSearcher(grid, tables)`.
template <class GridSearcher>
class PreparedGrid final : public PreparedPlanner {
 public:
  // The pool outlives this, as a member of the planner does.
  PreparedGrid(const PrepareRequest& request, const CellGridOptions& options, NodeTablePool& tables,
               Context& context)
      : grid_(request, options, context), tables_(tables) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<GridSearcher>(grid_, tables_);
  }

 private:
  CellGrid grid_;
  NodeTablePool& tables_;
};

}  // namespace navkiln::kit
