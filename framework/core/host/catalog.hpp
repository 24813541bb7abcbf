#pragma once

#include <filesystem>
#include <navkiln/error.hpp>
#include <optional>
#include <string>
#include <vector>

#include "names.hpp"
#include "vetted_plugin.hpp"

namespace navkiln {

// Finds plugins by name: among those added, then in the added folders, on NAVKILN_PLUGIN_PATH,
// among those that are linked in, and beside the library. The first of a name hides the others.
class Catalog {
 public:
  void add(const PluginDescriptor& descriptor);
  void add(const VettedPlugin& plugin) { added_.insert(added_.begin(), plugin); }
  void add_dir(const std::filesystem::path& dir);

  // Loads only libraries of that name. Throws if the library is there, but unfit.
  [[nodiscard]] std::optional<VettedPlugin> find(const std::string& stage,
                                                 const std::string& name) const;

  // The same, but a plugin that is not there is an error too.
  [[nodiscard]] VettedPlugin get(const std::string& stage, const std::string& name) const;

  // Loads all of a stage's plugins, by name. Those that are unfit add to `warnings`.
  [[nodiscard]] std::vector<VettedPlugin> all(const std::string& stage, Names& warnings) const;

  // The name of a plugin that has the capability: a built-in one, if there is any. Else empty.
  [[nodiscard]] std::string name_with(const std::string& stage, Capability capability) const;

  // The names in the stage's own folders, found without loading anything.
  [[nodiscard]] Names names(const std::string& stage) const;

 private:
  [[nodiscard]] std::vector<std::filesystem::path> search_path() const;
  [[nodiscard]] Names possible_names(const std::string& stage) const;
  [[nodiscard]] std::string remedy_for_unknown(const std::string& stage,
                                               const std::string& name) const;

  std::vector<VettedPlugin> added_;
  std::vector<std::filesystem::path> dirs_;
};

}  // namespace navkiln
