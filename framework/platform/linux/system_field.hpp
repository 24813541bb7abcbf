#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

namespace navkiln {

// A line of a file such as /proc/self/status, after its colon. Empty if there is none.
inline std::string system_field(const std::filesystem::path& file, std::string_view name) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(name)) continue;
    return line.substr(std::min(line.find_first_not_of(": \t", name.size()), line.size()));
  }
  return {};
}

}  // namespace navkiln
