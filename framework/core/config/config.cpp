#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <navkiln/config.hpp>

#include "config_data.hpp"
#include "default_plugins.hpp"
#include "files.hpp"
#include "sections.hpp"
#include "settings.hpp"
#include "toml_text.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

struct Preset {
  std::string_view name;
  std::string_view text;
};

constexpr std::array embedded_presets{
#include "presets.inc"
};

Value read_layer(const std::string& file_or_preset) {
  for (const Preset& preset : embedded_presets) {
    if (preset.name == file_or_preset) return parse_toml(preset.text, "preset " + file_or_preset);
  }
  const fs::path file = file_or_preset;
  std::error_code ignored;
  if (!file.empty() && !file.has_parent_path() && !fs::exists(file, ignored)) {
    throw Error(fmt::format("{}: there is no such config file or preset", file_or_preset),
                fmt::format("{}give a TOML file, or one of the presets {}",
                            did_you_mean(file.stem().string(), Config::presets()),
                            join(Config::presets())));
  }
  const std::string text = read_text_file(file, "config", largest_file::settings);
  return parse_toml(text, file_or_preset, fs::absolute(file).parent_path());
}

}  // namespace

void add_layer(Value layer, Value& root) {
  for (const auto& [stage, plugin] : short_tables()) {
    std::vector<Value>& tables = layer.children.own();
    const auto table = std::ranges::find(tables, plugin, &Value::name);
    if (table == tables.end()) continue;
    const Value in_stage{
        .children = {*table}, .name = stage, .key = stage, .origin = table->origin};
    root.merge({.children = {in_stage}});
    tables.erase(table);
  }
  root.merge(layer);
}

Config ConfigData::to_config() const {
  Config config;
  *config.data_ = *this;
  return config;
}

Config::Config() : data_(std::make_unique<ConfigData>()) {}
Config::Config(const Config& other) : data_(std::make_unique<ConfigData>(*other.data_)) {}
Config::~Config() = default;

Config& Config::operator=(const Config& other) {
  if (this != &other) *data_ = *other.data_;
  return *this;
}

Config& Config::load(const std::string& file_or_preset) {
  add_layer(read_layer(file_or_preset), data_->root);
  return *this;
}

Config& Config::set(const std::string& assignment) {
  add_layer(parse_assignment(assignment), data_->root);
  return *this;
}

Config& Config::add_plugin_dir(const fs::path& dir) {
  data_->catalog.add_dir(dir);
  return *this;
}

Config& Config::add_plugin(const PluginDescriptor& descriptor) {
  data_->catalog.add(descriptor);
  return *this;
}

void Config::check() const { const Settings checked(*this); }

std::string use_plugin_that_keeps_walls(const Catalog& catalog, const std::string& stage) {
  const std::string name = catalog.name_with(stage, Capability::keeps_walls);
  if (!name.empty()) return stage + ".use=" + toml_text(name);
  throw Error(fmt::format("no {} plugin that keeps the walls where they are is installed", stage),
              fmt::format("install all of navkiln's plugins, or choose one with {}.use", stage));
}

void check_agent(const Config& config, const std::string& name) {
  Names names;
  for (const Agent& agent : read_agents(ConfigData::of(config).root)) names.push_back(agent.name);
  if (contains(names, name)) return;
  throw Error(fmt::format("the config has no agent \"{}\"", name),
              fmt::format("{}choose from {}, or add [agents.{}] to the config",
                          did_you_mean(name, names), join(names), toml_key(name)));
}

std::vector<std::string> Config::presets() {
  Names names;
  for (const Preset& preset : embedded_presets) names.emplace_back(preset.name);
  return names;
}

}  // namespace navkiln
