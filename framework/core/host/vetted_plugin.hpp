#pragma once

#include <filesystem>
#include <navkiln/plugin.hpp>
#include <string>
#include <string_view>

#include "loaded.hpp"
#include "script.hpp"

namespace navkiln {

// Lower-case letters, digits, "-" and "_", so that a name can never be a path.
bool is_plugin_name(std::string_view text);

// Whether a config's `use` is the path of a library or a script, and no name.
bool is_plugin_path(std::string_view use);

// A plugin whose descriptor matches this host, and whose schema makes sense.
class VettedPlugin {
 public:
  // `file` is empty for a plugin that the program added itself.
  VettedPlugin(const PluginDescriptor& descriptor, std::filesystem::path file);
  VettedPlugin(Script script, std::filesystem::path file);

  static VettedPlugin load(const std::filesystem::path& file);

  [[nodiscard]] std::string stage() const { return stage_; }
  [[nodiscard]] const PluginInfo& info() const { return info_; }
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& imports() const { return imports_; }
  [[nodiscard]] std::string label() const { return stage() + "/" + info_.name; }

  void require_stage(std::string_view wanted) const;

  [[nodiscard]] Loaded<Stage> create(const Parameters& parameters) const;

 private:
  [[noreturn]] void refuse(const std::string& problem, const std::string& remedy) const;
  void check_descriptor(const PluginDescriptor& descriptor) const;
  void check_schema() const;

  std::filesystem::path file_;
  std::string stage_;
  PluginInfo info_;
  std::function<std::unique_ptr<Stage>(const Parameters&)> create_;
  std::optional<std::uint64_t> script_hash_;
  std::vector<std::filesystem::path> imports_;
};

}  // namespace navkiln
