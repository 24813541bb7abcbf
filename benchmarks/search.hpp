#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace navkiln::bench {

struct SearchOptions {
  std::filesystem::path data_dir;
  std::vector<std::string> levels;    // empty: all that are there
  std::vector<std::string> planners;  // "default" is the config's
  std::vector<std::string> settings;
  int repeats = 1;
  int pairs = 1;  // on a generated level; the others have scenario files
};

std::vector<std::string> search_level_names();

// Markdown: the time and the path lengths of each planner, beside Detour's on the same polygons.
std::string report_search(const SearchOptions& options);

}  // namespace navkiln::bench
