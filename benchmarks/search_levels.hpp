#pragma once

#include <filesystem>
#include <functional>
#include <navkiln/navkiln.hpp>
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

struct SearchLevel {
  MeshSet meshes;
  Config config;
  std::vector<PathQuery> queries;
};

std::vector<std::string> search_level_names();

// Markdown: the options' settings, and a section for each of their levels.
std::string report_each_level(const SearchOptions& options,
                              const std::function<std::string(const SearchLevel&)>& report);

}  // namespace navkiln::bench
