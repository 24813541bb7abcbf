#pragma once

#include <filesystem>
#include <memory>
#include <navkiln/export.hpp>
#include <navkiln/layout_check.hpp>
#include <navkiln/plugin.hpp>
#include <string>
#include <vector>

namespace navkiln {

struct ConfigData;

// Settings, and where to find plugins. Later calls win over earlier ones, and all win over the
// defaults. Keys and values are checked when the config is used.
class NAVKILN_EXPORT Config {
 public:
  Config();
  Config(const Config& other);
  Config& operator=(const Config& other);
  ~Config();

  // Reads a TOML file, or a preset such as "recast-demo".
  Config& load(const std::string& file_or_preset);

  // Takes "agent.radius=0.4". The value is TOML, or else a bare string.
  Config& set(const std::string& assignment);

  // Looks for plugins there first, as DIR/STAGE/NAME.so or DIR/NAME.so.
  Config& add_plugin_dir(const std::filesystem::path& dir);

  // Makes a stage class of the program itself known by its name, as if it were installed.
  template <class Plugin>
  Config& add_plugin() {
    return add_plugin(descriptor_of<Plugin>());
  }
  Config& add_plugin(const PluginDescriptor& descriptor);

  // Throws now what using the config would throw about its keys, values and plugins.
  void check() const;

  // The names that `load` takes in place of a file.
  static std::vector<std::string> presets();

 private:
  friend struct ConfigData;
  std::unique_ptr<ConfigData> data_;
};

}  // namespace navkiln
