#pragma once

#include <filesystem>
#include <navkiln/config.hpp>
#include <navkiln/export.hpp>
#include <navkiln/plugin.hpp>
#include <string>
#include <vector>

namespace navkiln {

struct InstalledPlugin {
  std::string stage;
  std::filesystem::path file;  // empty for one that the program added itself
  PluginInfo info;
  bool is_default = false;
};

struct PluginList {
  std::vector<InstalledPlugin> plugins;  // in the order of the pipeline, then by name
  std::vector<std::string> warnings;     // about libraries that could not be loaded
};

// The plugins that `config` can find. `which` is empty for all, "STAGE" or "STAGE/NAME".
NAVKILN_EXPORT PluginList list_plugins(const std::string& which = {}, const Config& config = {});

}  // namespace navkiln
