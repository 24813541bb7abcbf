#pragma once

#include <navkiln/config.hpp>
#include <string>

namespace navkiln::bench {

// Markdown tables: the time to add and remove a crate, beside DetourTileCache and as the town and
// the number of edits grow, the memory of many instances, lists of edits, and crowded floors.
std::string report_edits(const Config& config, int repeats);

}  // namespace navkiln::bench
