#include "stage_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "default_plugins.hpp"
#include "plugin_parameters.hpp"
#include "toml_text.hpp"

namespace navkiln {
namespace {

// Runs `find`, and starts its error with the place that asked for the plugin.
template <class Find>
VettedPlugin find_for(const Value& asker, const Find& find) {
  try {
    return find();
  } catch (const PluginError&) {
    throw;
  } catch (const Error& failure) {
    throw Error(fmt::format("{}: {}", asker.where(), failure.what()));
  }
}

const VettedPlugin* find_named(const std::vector<VettedPlugin>& plugins, const std::string& name) {
  for (const VettedPlugin& plugin : plugins) {
    if (plugin.info().name == name) return &plugin;
  }
  return nullptr;
}

std::string first_line(const Error& error) {
  const std::string text = error.what();
  return text.substr(0, text.find('\n'));
}

}  // namespace

StageChoice::StageChoice(const StageKind& kind, std::shared_ptr<const Catalog> catalog, Frame frame,
                         const Value& table, const Value& stored, Names& warnings)
    : kind_(&kind), catalog_(std::move(catalog)), frame_(frame) {
  if (!table.is<Value::TableTag>()) {
    table.fail_expecting("a table", fmt::format("choose plugins with the key {}.use", kind.name));
  }
  if (const Value* use = table.find("use")) {
    chosen_ = read_use(*use);
  } else if (const Value* stored_use = stored.find("use")) {
    restore_use(*stored_use, warnings);
  }
  restore_parameters(stored, warnings);
  for (const Value& member : table.members()) {
    if (member.name != "use") read_parameters(member);
  }
}

std::vector<VettedPlugin> StageChoice::plugins() const {
  if (chosen_) return *chosen_;
  std::vector<VettedPlugin> defaults;
  for (const std::string& name : default_plugins(kind_->name)) {
    defaults.push_back(catalog_->get(kind_->name, name));
  }
  return defaults;
}

Loaded<Stage> StageChoice::create(const VettedPlugin& plugin) const {
  return plugin.create(parameters_of(plugin));
}

std::string StageChoice::to_toml() const {
  Names used;
  std::string tables;
  for (const VettedPlugin& plugin : plugins()) {
    if (!contains(used, plugin.info().name)) tables += parameters_to_toml(plugin);
    used.push_back(plugin.info().name);
  }
  for (const auto& [name, tuned] : tuned_) {
    if (!contains(used, name)) tables += parameters_to_toml(tuned.plugin);
  }
  if (used.empty() && !kind_->is_list) return tables;
  return fmt::format("\n[{}]\nuse = {}\n{}", kind_->name,
                     kind_->is_list ? toml_texts(used) : toml_text(used.front()), tables);
}

std::vector<VettedPlugin> StageChoice::read_use(const Value& use) const {
  std::vector<VettedPlugin> found;
  for (const std::string& name : kind_->is_list ? use.texts() : Names{use.text()}) {
    found.push_back(find_for(use, [&] {
      if (!is_plugin_path(name)) return catalog_->get(kind_->name, name);
      VettedPlugin plugin = VettedPlugin::load(use.folder() / name);
      plugin.require_stage(kind_->name);
      return plugin;
    }));
    if (find_named(found, found.back().info().name)->file() != found.back().file()) {
      use.fail(
          fmt::format("names two libraries that call themselves \"{}\"", found.back().info().name),
          "give one another name in its describe(), so that each has its own parameters");
    }
  }
  return found;
}

// A mesh is data, so it can name an installed plugin but never point at code. It also has to open
// without the plugins that baked it.
void StageChoice::restore_use(const Value& use, Names& warnings) {
  const std::string name = use.text();
  std::string reason = "is not installed";
  try {
    if (auto plugin = catalog_->find(kind_->name, name)) chosen_ = std::vector{*plugin};
  } catch (const Error& unfit) {
    reason = fmt::format("cannot be loaded ({})", first_line(unfit));
  }
  if (chosen_) return;
  warnings.push_back(fmt::format("the mesh asks for the {} {}, which {}; using \"{}\" instead",
                                 kind_->name, toml_text(name), reason,
                                 join(default_plugins(kind_->name))));
}

void StageChoice::restore_parameters(const Value& stored, Names& warnings) {
  if (stored.members().empty()) return;
  for (const VettedPlugin& plugin : plugins()) {
    Parameters& parameters = parameters_to_change(plugin);
    for (const Value& member : stored.table(plugin.info().name).members()) {
      const auto known = parameters.values.find(member.name);
      try {
        if (known == parameters.values.end() || !std::holds_alternative<InputFile>(known->second)) {
          set_parameter(member, plugin, frame_, parameters);
        } else if (!member.text().empty()) {
          member.fail("names a file, which only -c or --set can do", "");
        }
      } catch (const Error& unfit) {
        warnings.push_back(first_line(unfit) + "; it is ignored");
      }
    }
  }
}

void StageChoice::read_parameters(const Value& table) {
  const VettedPlugin* in_use = chosen_ ? find_named(*chosen_, table.name) : nullptr;
  if (!table.is<Value::TableTag>() && in_use == nullptr &&
      !contains(catalog_->names(kind_->name), table.name)) {
    refuse_loose_key(table);
  }
  const VettedPlugin plugin =
      in_use != nullptr ? *in_use
                        : find_for(table, [&] { return catalog_->get(kind_->name, table.name); });
  for (const Value& member : table.members()) {
    set_parameter(member, plugin, frame_, parameters_to_change(plugin));
  }
}

void StageChoice::refuse_loose_key(const Value& member) const {
  std::string hint = did_you_mean(member.name, {"use"});
  for (const VettedPlugin& plugin : plugins()) {
    Names known;
    for (const Parameter& parameter : plugin.info().parameters) known.push_back(parameter.name);
    if (const auto name = nearest_name(member.name, known)) {
      hint = fmt::format("did you mean \"{}.{}.{}\"? ", kind_->name, plugin.info().name, *name);
    }
  }
  throw Error(fmt::format("{}: {} has no key \"{}\"", member.where(), kind_->name, member.name),
              fmt::format("{}\"use\" chooses the plugin, and parameters go in [{}.PLUGIN]", hint,
                          kind_->name));
}

Parameters& StageChoice::parameters_to_change(const VettedPlugin& plugin) {
  const Tuned untouched{plugin, default_parameters(plugin.info())};
  return tuned_.try_emplace(plugin.info().name, untouched).first->second.parameters;
}

Parameters StageChoice::parameters_of(const VettedPlugin& plugin) const {
  const auto found = tuned_.find(plugin.info().name);
  return found != tuned_.end() ? found->second.parameters : default_parameters(plugin.info());
}

std::string StageChoice::parameters_to_toml(const VettedPlugin& plugin) const {
  if (plugin.info().parameters.empty()) return {};
  const Parameters parameters = parameters_of(plugin);
  std::string text = fmt::format("[{}]\n", table_name(kind_->name, plugin.info().name));
  for (const Parameter& parameter : plugin.info().parameters) {
    text += fmt::format("{} = {}\n", toml_key(parameter.name),
                        toml_parameter(parameters.values.at(parameter.name), frame_));
  }
  return text;
}

}  // namespace navkiln
