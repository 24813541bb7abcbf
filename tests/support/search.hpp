#pragma once

#include <navkiln/stages/planner.hpp>

#include "loaded.hpp"
#include "stage_context.hpp"

namespace navkiln::test {

// A planner that is ready for one mesh, with one searcher.
class Search {
 public:
  Search(const Loaded<Planner>& planner, const MeshQueries& queries)
      : queries_(queries),
        prepared_(planner.object->prepare({*queries.mesh().original, queries}, context_)),
        searcher_(prepared_->searcher()) {}

  Search(const Loaded<Planner>& planner, const MeshQueries& queries, std::string_view saved)
      : queries_(queries),
        prepared_(planner.object->load({*queries.mesh().original, queries}, saved, context_)),
        searcher_(prepared_->searcher()) {}

  Route operator()(const SearchRequest& request) {
    Route route(std::pmr::get_default_resource());
    searcher_->search(request, route, context_);
    return route;
  }
  Route operator()(const MeshPoint& from, const MeshPoint& to, const AreaCosts& costs) {
    return (*this)({queries_, from, to, costs});
  }

  // Any version of that mesh may then be searched, with what this returns.
  std::unique_ptr<PlannerUpdate> update(const MeshQueries& version) {
    return prepared_->update({version}, context_);
  }
  [[nodiscard]] std::string saved() const { return prepared_->save(); }
  [[nodiscard]] const Report& report() const { return context_.report(); }

 private:
  StageContext context_;
  const MeshQueries& queries_;
  std::unique_ptr<PreparedPlanner> prepared_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace navkiln::test
