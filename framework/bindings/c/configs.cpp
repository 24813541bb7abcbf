#include "boundary.hpp"

using namespace navkiln::c_api;

NavkilnStatus navkiln_config_new(NavkilnConfig** config) {
  return guarded([&] {
    need(config, "config");
    *config = new NavkilnConfig;
  });
}

NavkilnStatus navkiln_config_load(NavkilnConfig* config, const char* file_or_preset) {
  return guarded(
      [&] { need(config, "config")->config.load(need(file_or_preset, "file_or_preset")); });
}

NavkilnStatus navkiln_config_set(NavkilnConfig* config, const char* assignment) {
  return guarded([&] { need(config, "config")->config.set(need(assignment, "assignment")); });
}

NavkilnStatus navkiln_config_add_plugin_dir(NavkilnConfig* config, const char* dir) {
  return guarded([&] { need(config, "config")->config.add_plugin_dir(path_of(dir, "dir")); });
}

void navkiln_config_free(NavkilnConfig* config) { delete config; }
