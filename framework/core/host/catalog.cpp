#include "catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "linked_plugins.hpp"
#include "plugin_library.hpp"
#include "stage_kinds.hpp"
#include "system.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& file) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(file, ignored));
}

// Keeps `names` sorted, with each name once.
void insert_name(const std::string& name, Names& names) {
  const auto place = std::lower_bound(names.begin(), names.end(), name);
  if (place == names.end() || *place != name) names.insert(place, name);
}

// A script runs as it is loaded, so one counts only in a stage's own folder.
constexpr std::array in_stage_folder{library_extension, script_extension};
constexpr std::array in_any_folder{library_extension};

void insert_files(const fs::path& dir, std::span<const char* const> extensions, Names& names) {
  std::error_code ignored;  // most folders of the search path lack most stages
  for (const fs::directory_entry& entry : fs::directory_iterator(dir, ignored)) {
    const std::string name = entry.path().stem().string();
    if (std::ranges::count(extensions, entry.path().extension().string()) > 0 &&
        is_plugin_name(name))
      insert_name(name, names);
  }
}

Names linked_names(const std::string& stage) {
  Names names;
  for (const LinkedPlugin& plugin : linked_plugins()) {
    if (plugin.stage == stage) insert_name(std::string(plugin.name), names);
  }
  return names;
}

VettedPlugin require_name(VettedPlugin plugin, const std::string& name) {
  if (plugin.info().name == name) return plugin;
  throw Error(fmt::format("{}: the plugin calls itself \"{}\", not \"{}\"", plugin.file().string(),
                          plugin.info().name, name),
              fmt::format("rename the file to {}{}, or change the name that it declares",
                          plugin.info().name, plugin.file().extension().string()));
}

}  // namespace

void Catalog::add(const PluginDescriptor& descriptor) { add(VettedPlugin(descriptor, {})); }

void Catalog::add_dir(const fs::path& dir) {
  std::error_code ignored;
  if (!fs::is_directory(dir, ignored)) {
    throw Error(
        fmt::format("{}: cannot look for plugins there: {}", dir.string(),
                    is_there(dir) ? "it is not a folder" : "there is no such folder"),
        fmt::format("name the folder that holds NAME{0} or STAGE/NAME{0}", library_extension));
  }
  dirs_.insert(dirs_.begin(), fs::absolute(dir));
}

std::optional<VettedPlugin> Catalog::find(const std::string& stage, const std::string& name) const {
  if (!is_plugin_name(name)) return std::nullopt;
  for (const VettedPlugin& plugin : added_) {
    if (plugin.stage() == stage && plugin.info().name == name) return plugin;
  }
  const std::string library = name + library_extension;
  const auto linked = std::ranges::find_if(linked_plugins(), [&](const LinkedPlugin& plugin) {
    return plugin.stage == stage && plugin.name == name;
  });
  const bool is_linked = linked != linked_plugins().end();
  for (const fs::path& dir : search_path()) {
    if (is_linked && dir == built_in_plugin_dir()) break;
    for (const char* extension : in_stage_folder) {
      const fs::path file = dir / stage / (name + extension);
      if (!is_there(file)) continue;
      const VettedPlugin plugin = VettedPlugin::load(file);
      plugin.require_stage(stage);
      return require_name(plugin, name);
    }
    if (is_there(dir / library)) {
      // Stages share names such as "obj", so this one may be meant for another.
      const VettedPlugin plugin = VettedPlugin::load(dir / library);
      if (plugin.stage() == stage) return require_name(plugin, name);
    }
  }
  return is_linked ? std::optional(VettedPlugin(*linked->entry(), {})) : std::nullopt;
}

VettedPlugin Catalog::get(const std::string& stage, const std::string& name) const {
  if (auto plugin = find(stage, name)) return *plugin;
  for (const fs::path& dir : search_path()) {
    const fs::path file = dir / (name + library_extension);
    if (is_plugin_name(name) && is_there(file)) VettedPlugin::load(file).require_stage(stage);
  }
  throw Error(fmt::format("there is no {} plugin \"{}\"", stage, name),
              remedy_for_unknown(stage, name));
}

std::vector<VettedPlugin> Catalog::all(const std::string& stage, Names& warnings) const {
  std::vector<VettedPlugin> plugins;
  for (const std::string& name : possible_names(stage)) {
    try {
      if (auto plugin = find(stage, name)) plugins.push_back(*plugin);
    } catch (const Error& unfit) {
      if (!contains(warnings, unfit.what())) warnings.emplace_back(unfit.what());
    }
  }
  return plugins;
}

std::string Catalog::name_with(const std::string& stage, Capability capability) const {
  Names built_in = linked_names(stage);
  if (!built_in_plugin_dir().empty())
    insert_files(built_in_plugin_dir() / stage, in_stage_folder, built_in);
  for (const std::string& name : built_in) {
    const auto plugin = find(stage, name);
    if (plugin && plugin->info().has(capability)) return name;
  }
  Names unfit;
  for (const VettedPlugin& plugin : all(stage, unfit)) {
    if (plugin.info().has(capability)) return plugin.info().name;
  }
  return {};
}

Names Catalog::names(const std::string& stage) const {
  Names found = linked_names(stage);
  for (const VettedPlugin& plugin : added_) {
    if (plugin.stage() == stage) insert_name(plugin.info().name, found);
  }
  for (const fs::path& dir : search_path()) insert_files(dir / stage, in_stage_folder, found);
  return found;
}

std::vector<fs::path> Catalog::search_path() const {
  std::vector<fs::path> dirs = dirs_;
  if (built_in_plugin_dir().empty()) return dirs;
  const std::string list = environment_variable("NAVKILN_PLUGIN_PATH");
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(path_list_separator, start), list.size());
    // An empty entry is a slip, not a wish to run code from the working folder.
    if (end > start) dirs.emplace_back(list.substr(start, end - start));
    start = end + 1;
  }
  dirs.push_back(built_in_plugin_dir());
  return dirs;
}

// Also the libraries outside any stage's folder, whose stage only loading would tell.
Names Catalog::possible_names(const std::string& stage) const {
  Names found = names(stage);
  for (const fs::path& dir : search_path()) insert_files(dir, in_any_folder, found);
  return found;
}

std::string Catalog::remedy_for_unknown(const std::string& stage, const std::string& name) const {
  std::string hint = did_you_mean(name, possible_names(stage));
  for (const StageKind& other : stage_kinds()) {
    if (hint.empty() && contains(names(other.name), name)) {
      hint = fmt::format("that one belongs to the stage \"{}\"; ", other.name);
    }
  }
  const Names installed = names(stage);
  if (built_in_plugin_dir().empty()) {
    return fmt::format("{}this build of navkiln has {} linked in", hint,
                       installed.empty() ? "none" : join(installed));
  }
  if (installed.empty()) {
    return fmt::format("{}none is installed in {}; --plugin-dir DIR adds a folder", hint,
                       (built_in_plugin_dir() / stage).string());
  }
  return fmt::format("{}choose {}, or add a folder of plugins with --plugin-dir DIR", hint,
                     join(installed, "or"));
}

}  // namespace navkiln
