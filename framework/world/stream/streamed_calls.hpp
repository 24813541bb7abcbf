#pragma once

#include "sliced_search.hpp"
#include "streamed_queries.hpp"

namespace navkiln::streaming {

// What a streamed world does in a way of its own. The rest of a world reaches it only through this
// table, so that a game which streams nothing links none of it.
struct StreamedCalls {
  std::unique_ptr<SlicedSearch> (*begin_search)(const Timeline& timeline, const GivenPoint& from,
                                                std::span<const GivenPoint> goals,
                                                const PathOptions& options, Pace pace);
  const MeshSet& (*whole)(const SharedState& shared_state);
  decltype(&streaming::reachable) reachable;
  decltype(&streaming::check_path) check_path;
  decltype(&streaming::nearest) nearest;
  decltype(&streaming::height) height;
  decltype(&streaming::raycast) raycast;
  decltype(&streaming::move) move;
  decltype(&streaming::nearest_wall) nearest_wall;
  decltype(&streaming::attribute) attribute;
  decltype(&streaming::random_points) random_points;
};

}  // namespace navkiln::streaming
