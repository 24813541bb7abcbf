#pragma once

#include <navkiln/stages/planner.hpp>

namespace navkiln::astar {

// What a route costs once it is pulled taut. Unlike `graph_cost`, that can be compared between
// graphs.
double taut_cost(const SearchRequest& request, const Route& route, Memory* memory);

}  // namespace navkiln::astar
