#pragma once

// The tags that mean something to navkiln itself.
namespace navkiln {

// What has this tag costs 1 for each unit of length, whatever its area type costs, so a link costs
// just its own `cost`. A cost of infinity still bans it.
inline constexpr const char* fixed_cost_tag = "fixed_cost";

// What has no flags in Detour, and so is shut. Its area type bans it, and no mark paints over that.
inline constexpr const char* no_flags_tag = "flag_0";

}  // namespace navkiln
