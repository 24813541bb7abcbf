#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace navkiln::bench {

// Markdown tables of the speed-up over Recast on the typical levels, with the default agent and
// cells: of the defaults, of `fast`, and beside a Recast that opens the same doors.
std::string report_typical_bakes(const std::filesystem::path& data_dir,
                                 const std::vector<std::string>& settings, int repeats);

}  // namespace navkiln::bench
