#pragma once

#include "search_levels.hpp"

namespace navkiln::bench {

// Markdown: the time and the path lengths of each planner, beside Detour's on the same polygons.
std::string report_search(const SearchOptions& options);

}  // namespace navkiln::bench
