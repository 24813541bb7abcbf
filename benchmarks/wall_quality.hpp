#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace navkiln::bench {

// A Markdown table of how each walls plugin does on the game levels, by the judge.
std::string report_wall_quality(const std::filesystem::path& data_dir,
                                const std::vector<std::string>& settings);

}  // namespace navkiln::bench
