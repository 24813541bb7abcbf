#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace navkiln::bench {

// Markdown tables of the headline figures of baking: the speed-up over Recast with the defaults,
// with `recast-demo` and with `fast`, and a town on two threads and at ten times the area.
std::string report_bake_speed(const std::filesystem::path& data_dir,
                              const std::vector<std::string>& settings, int repeats);

}  // namespace navkiln::bench
