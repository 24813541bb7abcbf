#include "configs.hpp"

#include <fmt/core.h>

#include <navkiln/plugins.hpp>

#include "config_data.hpp"
#include "conversions.hpp"
#include "layers.hpp"
#include "schema_words.hpp"
#include "scripts.hpp"
#include "stage_kinds.hpp"
#include "toml_text.hpp"

namespace navkiln::python {
namespace {

Value convert(py::handle node, std::string key, const Origin& origin) {
  Value value{.key = std::move(key), .origin = origin};
  if (py::isinstance<py::dict>(node)) {
    for (const auto& [given, member] : node.cast<py::dict>()) {
      const auto name = given.cast<std::string>();
      const std::string prefix = value.key.empty() ? "" : value.key + ".";
      value.children.own().push_back(convert(member, prefix + toml_key(name), origin));
      value.children.own().back().name = name;
    }
  } else if (py::isinstance<py::list>(node)) {
    value.content = Value::ListTag{};
    std::vector<Value>& items = value.children.own();
    for (const py::handle item : node) {
      items.push_back(convert(item, fmt::format("{}[{}]", value.key, items.size()), origin));
    }
  } else if (py::isinstance<py::bool_>(node)) {
    value.content = node.cast<bool>();
  } else if (py::isinstance<py::int_>(node)) {
    value.content = node.cast<std::int64_t>();
  } else if (py::isinstance<py::float_>(node)) {
    value.content = node.cast<double>();
  } else {
    value.content = node.cast<std::filesystem::path>().string();
  }
  return value;
}

// As a study reads a variant: a key may have dots, and `preset` lies under the others.
Config with_keys(const Config& config, const py::dict& keys, const std::filesystem::path& folder) {
  ConfigData data = ConfigData::of(config);
  study::lay_over(value_of(keys, "the config", folder), data.root);
  return data.to_config();
}

Config with_layer(const Config& config, const Config& layer) {
  ConfigData data = ConfigData::of(config);
  data.root.merge(ConfigData::of(layer).root);
  return data.to_config();
}

Config with_stage(const Config& config, const py::object& definition) {
  ConfigData data = ConfigData::of(config);
  data.catalog.add(VettedPlugin(script_of(definition), {}));
  return data.to_config();
}

Config with_plugin_file(const Config& config, const std::filesystem::path& file) {
  ConfigData data = ConfigData::of(config);
  data.catalog.add(VettedPlugin::load(file));
  return data.to_config();
}

// Those that a stage's `use` names.
std::vector<std::filesystem::path> plugin_files(const Config& config) {
  std::vector<std::filesystem::path> files;
  for (const StageKind& kind : stage_kinds()) {
    const Value* use = ConfigData::of(config).root.table(kind.name).find("use");
    for (const std::string& name : use != nullptr ? use->texts() : Names()) {
      if (is_plugin_path(name)) files.push_back(use->folder() / name);
    }
  }
  return files;
}

py::dict dict_of(const InstalledPlugin& plugin) {
  py::list parameters;
  for (const Parameter& parameter : plugin.info.parameters) {
    parameters.append(
        py::dict("name"_a = parameter.name, "type"_a = cli::type_name(parameter.default_value),
                 "default"_a = object_of(parameter.default_value), "min"_a = parameter.min,
                 "max"_a = parameter.max, "choices"_a = py::tuple(py::cast(parameter.choices)),
                 "unit"_a = parameter.unit, "help"_a = parameter.help));
  }
  return py::dict("stage"_a = plugin.stage, "name"_a = plugin.info.name,
                  "summary"_a = plugin.info.summary, "citation"_a = plugin.info.citation,
                  "capabilities"_a = cli::capability_names(plugin.info),
                  "extensions"_a = plugin.info.extensions, "parameters"_a = parameters,
                  "is_default"_a = plugin.is_default,
                  "file"_a = plugin.file.empty() ? py::none() : py::cast(plugin.file));
}

py::tuple plugins_of(const Config& config, const std::string& which) {
  const PluginList list = list_plugins(which, config);
  py::list plugins;
  for (const InstalledPlugin& plugin : list.plugins) plugins.append(dict_of(plugin));
  return py::make_tuple(plugins, texts_of(list.warnings));
}

}  // namespace

Value value_of(py::handle tree, const std::string& source, const std::filesystem::path& folder) {
  return convert(tree, "", Origin::in(source, folder));
}

// A config never changes, so threads can share it.
void bind_configs(py::module_& module) {
  using Path = std::filesystem::path;
  py::class_<Config>(module, "Config")
      .def(py::init())
      .def("with_layer", &with_layer)
      .def("with_plugin_dir",
           [](const Config& self, const Path& dir) { return Config(self).add_plugin_dir(dir); })
      .def("with_keys", &with_keys)
      .def("with_stage", &with_stage)
      .def("with_plugin_file", &with_plugin_file)
      .def("plugin_files", &plugin_files)
      .def("check", &Config::check)
      .def("plugins", &plugins_of);
  module.def("read_config", [](const Path& file) { return Config().load(file); });
  module.def("presets", &Config::presets);
}

}  // namespace navkiln::python
