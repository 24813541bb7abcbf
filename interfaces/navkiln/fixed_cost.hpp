#pragma once

namespace navkiln {

// What has this tag costs 1 for each unit of length, whatever its area type costs, so a link costs
// just its own `cost`. A cost of infinity still bans it.
inline constexpr const char* fixed_cost_tag = "fixed_cost";

}  // namespace navkiln
