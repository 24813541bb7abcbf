#include <exception>
#include <navkiln/world.hpp>

#include "streamed_calls.hpp"

namespace navkiln {

struct PathSearch::State {
  std::unique_ptr<SlicedSearch> search;
  std::exception_ptr failure;
};

PathSearch::PathSearch(std::unique_ptr<State> state) : state_(std::move(state)) {}
PathSearch::PathSearch(PathSearch&&) noexcept = default;
PathSearch& PathSearch::operator=(PathSearch&&) noexcept = default;
PathSearch::~PathSearch() = default;

bool PathSearch::advance(std::uint64_t nodes) {
  if (state_->failure) std::rethrow_exception(state_->failure);
  try {
    return state_->search->advance(nodes);
  } catch (...) {
    state_->failure = std::current_exception();
    throw;
  }
}

bool PathSearch::has_finished() const { return state_->search->has_finished(); }

const Path& PathSearch::path() {
  if (state_->failure) std::rethrow_exception(state_->failure);
  return state_->search->path();
}

PathSearch WorldView::begin_path(Vec3 from, Vec3 to, const PathOptions& options) const {
  return begin_path(MeshPoint{from}, MeshPoint{to}, options);
}

PathSearch WorldView::begin_path(const Place& from, Vec3 to, const PathOptions& options) const {
  return begin_path(from, MeshPoint{to}, options);
}

PathSearch WorldView::begin_path(const Place& from, const Place& to,
                                 const PathOptions& options) const {
  auto state = std::make_unique<PathSearch::State>();
  const std::vector goals{to.point()};
  if (const auto* streamed = timeline_->streamed()) {
    state->search =
        streamed->begin_search(*timeline_, from.point(), goals, options, Pace::in_slices);
  } else {
    state->search =
        std::make_unique<MeshSearch>(timeline_, from.point(), goals, options, Pace::in_slices);
  }
  state->search->advance(0);
  return PathSearch(std::move(state));
}

}  // namespace navkiln
