#include "layers.hpp"

#include <algorithm>

#include "config_data.hpp"
#include "files.hpp"
#include "toml_text.hpp"

namespace navkiln::study {
namespace {

void list_settings(const Value& table, const std::string& prefix, Names& lines) {
  for (const Value& member : table.children) {
    const std::string key = prefix + toml_key(member.name);
    if (member.is<Value::TableTag>()) {
      list_settings(member, key + ".", lines);
    } else {
      lines.push_back(key + " = " + toml_value(member) + "\n");
    }
  }
}

void make_paths_absolute(Value& value, const std::string& key, const std::string& file_keys) {
  for (Value& child : value.children.own()) {
    const std::string inner = key.empty() ? child.name : key + "." + child.name;
    make_paths_absolute(child, value.is<Value::ListTag>() ? key : inner, file_keys);
  }
  if (!value.is<std::string>() || value.text().empty()) return;
  const bool is_library = key.ends_with(".use") && is_plugin_path(value.text());
  if (is_library || file_keys.find("\n" + key + "\n") != std::string::npos) {
    value.content = value.path().lexically_normal().string();
  }
}

Value load_preset(const Value& preset, const std::string& name) {
  const bool is_built_in = contains(Config::presets(), name);
  if (!is_built_in && !std::filesystem::exists(status_of(preset.folder() / name))) {
    preset.fail("names no preset or file: " + toml_text(name),
                did_you_mean(name, Config::presets()) + "give a TOML file, or one of " +
                    join(Config::presets(), "or"));
  }
  return ConfigData::of(Config().load(is_built_in ? name : (preset.folder() / name).string())).root;
}

}  // namespace

Value with_only(Value root, const Names& tables) {
  std::erase_if(root.children.own(),
                [&](const Value& member) { return !contains(tables, member.name); });
  return root;
}

Value without(Value root, const Names& tables) {
  std::erase_if(root.children.own(),
                [&](const Value& member) { return contains(tables, member.name); });
  return root;
}

Value merged(Value under, const Value& over) {
  under.merge(over);
  return under;
}

// The yardstick must not change with what is installed, so it is chosen by name.
Value exact_planner(const Value& config) {
  return merged(with_only(config, {"query"}), parse_assignment("planner.use=polyanya"));
}

Value nested(const std::string& key, const Value& value) {
  Value root;
  try {
    root = parse_assignment(key + "=0");
  } catch (const Error&) {
    value.fail("is not a config's key", "write it like \"regions.use\"");
  }
  Value* leaf = &root;
  while (!leaf->children.empty()) {
    leaf->origin = value.origin;
    leaf = &leaf->children.own().front();
  }
  Value placed = value;
  placed.name = leaf->name;
  placed.key = leaf->key;
  *leaf = std::move(placed);
  return root;
}

void lay_over(const Value& table, Value& root) {
  if (const Value* preset = table.find("preset")) {
    for (const std::string& name : preset->texts()) root.merge(load_preset(*preset, name));
  }
  for (const Value& member : table.members()) {
    if (member.name != "preset") add_layer(nested(member.name, member), root);
  }
}

std::string dotted_lines(const Value& root) {
  Names lines;
  list_settings(root, "", lines);
  std::sort(lines.begin(), lines.end());
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

std::string portable_lines(Value root, const std::string& file_keys) {
  make_paths_absolute(root, "", file_keys);
  return dotted_lines(root);
}

Config config_of(const Value& root, const Names& plugin_dirs) {
  Config config = ConfigData{.root = root}.to_config();
  for (const std::string& dir : plugin_dirs) config.add_plugin_dir(dir);
  return config;
}

}  // namespace navkiln::study
