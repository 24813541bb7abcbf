#pragma once

#include <navkiln/stages/wall_fitter.hpp>

#include "free_parts.hpp"

namespace navkiln::walls {

// The rings round each region's free parts. A vertex has the height of its floor.
Outlines trace_parts(const WallsRequest& request, const FreeParts& parts, Memory* memory);

}  // namespace navkiln::walls
