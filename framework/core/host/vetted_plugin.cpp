#include "vetted_plugin.hpp"

#include <fmt/core.h>

#include <navkiln/kit/text.hpp>
#include <optional>
#include <utility>

#include "names.hpp"
#include "plugin_library.hpp"
#include "stage_kinds.hpp"

namespace navkiln {
namespace {

constexpr const char* rebuild = "rebuild the plugin against the headers of this navkiln";

std::optional<double> as_number(const ParameterValue& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  return std::nullopt;
}

// Empty if there is none.
std::string fault_of(const Parameter& parameter) {
  if (parameter.name.empty()) return "has no name";
  const auto number = as_number(parameter.default_value);
  if (number && !(*number >= parameter.min && *number <= parameter.max)) {
    return fmt::format("has the default {}, outside its range of {} to {}", *number, parameter.min,
                       parameter.max);
  }
  const auto* text = std::get_if<std::string>(&parameter.default_value);
  if (text != nullptr && !parameter.choices.empty() && !contains(parameter.choices, *text)) {
    return fmt::format("has the default \"{}\", which is none of its choices", *text);
  }
  return {};
}

}  // namespace

bool is_plugin_name(std::string_view text) {
  return !text.empty() && text != "use" &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

bool is_plugin_path(std::string_view use) {
  return use.find('/') != std::string::npos || use.ends_with(library_extension) ||
         use.ends_with(script_extension);
}

VettedPlugin::VettedPlugin(const PluginDescriptor& descriptor, std::filesystem::path file)
    : file_(std::move(file)) {
  check_descriptor(descriptor);
  stage_ = descriptor.stage;
  create_ = descriptor.create;
  try {
    info_ = descriptor.describe();
  } catch (...) {
    rethrow_from_plugin(stage_, file_.empty() ? "(linked in)" : file_.stem().string());
  }
  check_schema();
}

VettedPlugin::VettedPlugin(Script script, std::filesystem::path file)
    : file_(std::move(file)),
      stage_(std::move(script.stage)),
      info_(std::move(script.info)),
      create_(std::move(script.create)),
      script_hash_(script.code_hash),
      imports_(std::move(script.imports)) {
  check_schema();
}

VettedPlugin VettedPlugin::load(const std::filesystem::path& file) {
  if (file.extension() == script_extension) return {load_script(file), file};
  return {open_plugin_library(file), file};
}

void VettedPlugin::require_stage(std::string_view wanted) const {
  if (stage() == wanted) return;
  refuse(fmt::format("this plugin is for the stage \"{}\", not \"{}\"", stage(), wanted),
         fmt::format("name it in {}.use, or pick one from `navkiln plugins {}`", stage(), wanted));
}

Loaded<Stage> VettedPlugin::create(const Parameters& parameters) const {
  std::shared_ptr<const Stage> object;
  try {
    object = create_(parameters);
  } catch (...) {
    rethrow_from_plugin(stage_, info_.name);
  }
  if (!object) {
    throw PluginError(fmt::format("the plugin {} failed: it created no object", label()),
                      "let NAVKILN_PLUGIN(YourClass) write its descriptor");
  }
  return {object, info_, script_hash_};
}

void VettedPlugin::refuse(const std::string& problem, const std::string& remedy) const {
  const std::string added = script_hash_ ? label() : "Config::add_plugin";
  throw Error((file_.empty() ? added : file_.string()) + ": " + problem, remedy);
}

void VettedPlugin::check_descriptor(const PluginDescriptor& descriptor) const {
  if (descriptor.size != sizeof(PluginDescriptor)) {
    refuse(fmt::format("the plugin was built for another release: its descriptor has {} bytes, but "
                       "this navkiln's has {}",
                       descriptor.size, sizeof(PluginDescriptor)),
           rebuild);
  }
  if (descriptor.stage == nullptr || descriptor.toolchain == nullptr ||
      descriptor.describe == nullptr || descriptor.create == nullptr) {
    refuse("the plugin's descriptor has an empty field", "let NAVKILN_PLUGIN(YourClass) write it");
  }
  const StageKind* kind = find_stage_kind(descriptor.stage);
  if (kind == nullptr) {
    refuse(fmt::format("the plugin is for the stage \"{}\", but this navkiln has only {}",
                       descriptor.stage, join(stage_names())),
           rebuild);
  }
  if (descriptor.revision != kind->revision) {
    refuse(fmt::format("the plugin was built for revision {} of the {} interface, but this navkiln "
                       "has revision {}",
                       descriptor.revision, kind->name, kind->revision),
           rebuild);
  }
  if (descriptor.types_revision != shared_types_revision) {
    refuse(fmt::format("the plugin was built for revision {} of the types that stages share, but "
                       "this navkiln has revision {}",
                       descriptor.types_revision, shared_types_revision),
           rebuild);
  }
  if (std::string_view(descriptor.toolchain) != toolchain_fingerprint) {
    refuse(fmt::format("the plugin was built with \"{}\", but this navkiln with \"{}\"",
                       descriptor.toolchain, toolchain_fingerprint),
           "rebuild the plugin with the same standard library");
  }
}

void VettedPlugin::check_schema() const {
  const std::string place = script_hash_ ? "declaration" : "describe()";
  const std::string mend = "mend the plugin's " + place;
  if (!is_plugin_name(info_.name)) {
    refuse(fmt::format("\"{}\" cannot be a plugin's name", info_.name),
           "give it one like \"my-plugin\" in its " + place);
  }
  for (const std::string& extension : info_.extensions) {
    if (extension.empty() || extension.starts_with('.') ||
        extension != kit::lower_case(extension)) {
      refuse(fmt::format("the extension \"{}\" must be in lower case, without the dot", extension),
             mend);
    }
  }
  Names seen;
  for (const Parameter& parameter : info_.parameters) {
    const std::string fault =
        contains(seen, parameter.name) ? "is declared twice" : fault_of(parameter);
    if (!fault.empty()) refuse(fmt::format("the parameter \"{}\" {}", parameter.name, fault), mend);
    seen.push_back(parameter.name);
  }
}

}  // namespace navkiln
