#pragma once

#include <navkiln/config.hpp>

#include "catalog.hpp"
#include "value.hpp"

namespace navkiln {

// What a `Config` holds, which only the host sees.
struct ConfigData {
  Value root;  // all that the user wrote, merged; no defaults
  Catalog catalog;

  static const ConfigData& of(const Config& config) { return *config.data_; }
  [[nodiscard]] Config to_config() const;
};

// Lays the keys of one file or assignment over `root`.
void add_layer(Value layer, Value& root);

// The assignment that chooses a plugin which moves no wall. Throws if none is installed.
std::string use_plugin_that_keeps_walls(const Catalog& catalog, const std::string& stage);

// Throws if a bake would make no mesh for an agent of that name.
void check_agent(const Config& config, const std::string& name);

}  // namespace navkiln
