#pragma once

#include <navkiln/stages/planner.hpp>

namespace navkiln::kit {

// Counts and traces a node that is about to be expanded. False if the budget does not allow it.
inline bool may_expand(const SearchRequest& request, Vec3 position, Route& route) {
  if (route.expanded >= request.budget) {
    route.over_budget = true;
    return false;
  }
  ++route.expanded;
  if (request.trace) route.trace.push_back(position);
  return true;
}

}  // namespace navkiln::kit
