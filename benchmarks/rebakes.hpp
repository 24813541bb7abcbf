#pragma once

#include <string>
#include <vector>

namespace navkiln::bench {

// Markdown tables of what a new crate costs: by `--reuse` beside a whole bake, and at run time
// beside Recast and Detour.
std::string report_rebakes(const std::vector<std::string>& settings, int repeats);

}  // namespace navkiln::bench
