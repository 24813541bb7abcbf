#include <fmt/core.h>

#include <exception>
#include <navkiln/world.hpp>

#include "default_plugins.hpp"
#include "path_finder.hpp"

namespace navkiln {
namespace {

kit::Pool<Searcher>::Loan borrow_searcher(const Query& query, const PathOptions& options) {
  const PlannerChoice& choice = query.shared_state.planner(options.planner);
  const Loaded<Planner>& planner = choice.setup.planner;
  if (!planner.info.has(Capability::resumes)) {
    throw Error(fmt::format("the plugin {} cannot search in slices", planner.label()),
                fmt::format("choose a planner that can, such as planner.use={}, or call find_path",
                            default_plugins(Planner::stage).front()));
  }
  return query.version.plan(choice).preparation->borrow_searcher();
}

// An idle workspace must keep no version alive.
struct BorrowedWorkspace {
  kit::Pool<Workspace>::Loan loan;

  ~BorrowedWorkspace() { loan->pin.reset(); }
};

}  // namespace

// It has working memory of its own, since other queries run between its slices.
struct PathSearch::State {
  State(std::shared_ptr<const Timeline> of_world, const Place& start, const Place& goal,
        PathOptions own_options)
      : timeline(std::move(of_world)),
        options(std::move(own_options)),
        from(start.point()),
        to(goal.point()),
        workspace{timeline->shared_state().borrow_workspace()},
        query(*timeline, options.snap, {options.costs, options.avoid, options.require},
              *workspace.loan),
        searcher(borrow_searcher(query, options)),
        finder(query, from, {&to, 1}, options, path, searcher.get()) {
    finder.advance(0);
  }

  std::shared_ptr<const Timeline> timeline;
  PathOptions options;
  GivenPoint from;
  GivenPoint to;
  BorrowedWorkspace workspace;
  Query query;
  kit::Pool<Searcher>::Loan searcher;
  Path path;
  Path partial;
  PathFinder finder;
  std::exception_ptr failure;
};

PathSearch::PathSearch(std::unique_ptr<State> state) : state_(std::move(state)) {}
PathSearch::PathSearch(PathSearch&&) noexcept = default;
PathSearch& PathSearch::operator=(PathSearch&&) noexcept = default;
PathSearch::~PathSearch() = default;

bool PathSearch::advance(std::uint64_t nodes) {
  if (state_->failure) std::rethrow_exception(state_->failure);
  try {
    return state_->finder.advance(nodes);
  } catch (...) {
    state_->failure = std::current_exception();
    throw;
  }
}

bool PathSearch::has_finished() const { return state_->finder.has_finished(); }

const Path& PathSearch::path() {
  if (state_->failure) std::rethrow_exception(state_->failure);
  if (has_finished()) return state_->path;
  state_->finder.sketch(state_->partial);
  return state_->partial;
}

PathSearch WorldView::begin_path(Vec3 from, Vec3 to, const PathOptions& options) const {
  return begin_path(MeshPoint{from}, MeshPoint{to}, options);
}

PathSearch WorldView::begin_path(const Place& from, Vec3 to, const PathOptions& options) const {
  return begin_path(from, MeshPoint{to}, options);
}

PathSearch WorldView::begin_path(const Place& from, const Place& to,
                                 const PathOptions& options) const {
  return PathSearch(std::make_unique<PathSearch::State>(timeline_, from, to, options));
}

}  // namespace navkiln
