#pragma once

#include <navkiln/stages/planner.hpp>

namespace navkiln {

// Fills an empty route with the corridor of the way that a `VisibilityGraph` of the whole mesh
// finds, if that costs less than `to_beat`. `spacing` is as that takes it.
void find_cheapest_corridor(const SearchRequest& request, double spacing, double to_beat,
                            Route& route);

}  // namespace navkiln
