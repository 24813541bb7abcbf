#include "sliced_search.hpp"

#include <fmt/core.h>

#include "default_plugins.hpp"

namespace navkiln {
namespace {

kit::Pool<Searcher>::Loan borrow_searcher(const Query& query, const PathOptions& options) {
  const PlannerChoice& choice = query.shared_state.planner(options.planner);
  require_support_for_slices(choice);
  return query.version.plan(choice).preparation->borrow_searcher();
}

}  // namespace

MeshSearch::MeshSearch(std::shared_ptr<const Timeline> timeline, const GivenPoint& from,
                       std::vector<GivenPoint> goals, PathOptions options, Pace pace)
    : timeline_(std::move(timeline)),
      options_(std::move(options)),
      from_(from),
      goals_(std::move(goals)),
      workspace_{timeline_->shared_state().borrow_workspace()},
      query_(*timeline_, options_.snap, {options_.costs, options_.avoid, options_.require},
             *workspace_.loan),
      searcher_(pace == Pace::in_slices ? borrow_searcher(query_, options_) : nullptr),
      finder_(query_, from_, goals_, options_, path_, searcher_.get()) {}

const Path& MeshSearch::path() {
  if (has_finished()) return path_;
  finder_.sketch(partial_);
  return partial_;
}

void require_support_for_slices(const PlannerChoice& choice) {
  const Loaded<Planner>& planner = choice.setup.planner;
  if (planner.info.has(Capability::resumes)) return;
  throw Error(fmt::format("the plugin {} cannot search in slices", planner.label()),
              fmt::format("choose a planner that can, such as planner.use={}, or call find_path",
                          default_plugins(Planner::stage).front()));
}

}  // namespace navkiln
