#pragma once

#include "query.hpp"

namespace navkiln {

// A planner's answer, and what it was asked.
struct FoundRoute {
  const Query& query;
  const Plan& plan;
  const SearchRequest& request;
  const Route& route;
  const PathOptions& options;
};

// Checks the route, smooths each leg between links, and measures the result. Leaves alone what
// `path` says of the search itself.
void build_path(const FoundRoute& found, Path& path);

// Empties those same parts of a path, and keeps their memory.
void clear_way(Path& path, PathStatus status);

}  // namespace navkiln
