#pragma once

#include "search_levels.hpp"

namespace navkiln::bench {

// Markdown: what links and area costs add to a search, beside Detour with the same ones.
std::string report_terrain(const SearchOptions& options);

}  // namespace navkiln::bench
