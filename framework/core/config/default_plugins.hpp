#pragma once

#include <string>
#include <vector>

#include "names.hpp"

// What plugins/defaults.toml says. The host's own code names no plugin.
namespace navkiln {

// Empty for a stage whose plugin a file decides.
Names default_plugins(const std::string& stage);

// A plugin whose table a config may write without its stage.
struct ShortTable {
  std::string stage;
  std::string plugin;
};

const std::vector<ShortTable>& short_tables();

// What a config in full calls a plugin's table: "regions.watershed", or a short name.
std::string table_name(const std::string& stage, const std::string& plugin);

}  // namespace navkiln
