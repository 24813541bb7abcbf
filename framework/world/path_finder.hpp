#pragma once

#include <span>

#include "query.hpp"

namespace navkiln {

// Fills `path` with the cheapest way to any of the goals. The points are in the level's frame.
void find_path(const Query& query, const GivenPoint& from, std::span<const GivenPoint> goals,
               const PathOptions& options, Path& path);

// Throws if the query's costs are more than the planner can honour.
void require_support_for_costs(const Query& query, const Loaded<Planner>& planner);

}  // namespace navkiln
