#pragma once

#include <filesystem>
#include <navkiln/config.hpp>
#include <string>

namespace navkiln::bench {

// Markdown tables of what `navkiln serve` does under load from wrk, in runs of that many seconds.
// The map is dungeon.obj if `data_dir` has it, and else the sample level.
std::string report_serving(const std::filesystem::path& data_dir, const Config& config,
                           int seconds);

}  // namespace navkiln::bench
