#pragma once

#include <navkiln/open_field.hpp>
#include <navkiln/stages/filter.hpp>

namespace navkiln {

// What the first filter starts from: every top that is not too steep is walkable.
SpanAreas areas_by_slope(const FilterRequest& request, Memory* memory);

// Makes a floor of each walkable top, and links it to the neighbours that the agent can step to.
OpenField build_open_field(const FilterRequest& filtered, const SpanAreas& areas, Memory* memory);

}  // namespace navkiln
