#pragma once

#include "funnel.hpp"

namespace navkiln::funnel {

// Where the cheapest path through a corridor crosses each portal at which the cost changes.
Array<Bend> cheapest_crossings(const SmoothRequest& request, Memory* memory);

}  // namespace navkiln::funnel
