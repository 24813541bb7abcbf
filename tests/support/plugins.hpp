#pragma once

#include <navkiln/config.hpp>
#include <string>
#include <vector>

#include "settings.hpp"

namespace navkiln::test {

// An installed plugin, created as a bake would. Each assignment is "parameter=value".
template <class StageType>
Loaded<StageType> load_plugin(const std::string& name,
                              const std::vector<std::string>& assignments = {}) {
  const std::string stage = StageType::stage;
  const std::string table = stage + "." + name + ".";
  Config config;
  config.set(stage + ".use=" + name);
  for (const std::string& assignment : assignments) config.set(table + assignment);
  return Settings(config).create<StageType>();
}

}  // namespace navkiln::test
