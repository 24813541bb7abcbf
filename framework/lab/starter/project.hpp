#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace navkiln {

struct PluginProject {
  std::vector<std::string> files;
  std::vector<std::string> commands;  // for a shell: they build, test and use it
};

// Writes a CMake project with a working plugin into a folder that is new or empty. `program` is
// what the commands call navkiln.
PluginProject create_plugin_project(const std::string& stage, const std::string& name,
                                    const std::filesystem::path& folder,
                                    const std::string& program = "navkiln");

}  // namespace navkiln
