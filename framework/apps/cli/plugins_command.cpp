#include <fmt/core.h>

#include <navkiln/plugins.hpp>

#include "commands.hpp"
#include "inputs.hpp"
#include "json_output.hpp"
#include "schema_words.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

struct DefaultAsText {
  std::string operator()(const std::string& text) const { return '"' + text + '"'; }
  std::string operator()(const InputFile& file) const { return (*this)(file.path); }
  std::string operator()(Vec3 point) const { return '[' + point_text(point) + ']'; }
  std::string operator()(const auto& value) const { return fmt::format("{}", value); }

  template <class Item>
  std::string operator()(const std::vector<Item>& items) const {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const Item& item : items) texts.push_back((*this)(item));
    return '[' + comma_separated(texts) + ']';
  }
};

std::string allowed_values(const Parameter& parameter) {
  if (!parameter.choices.empty()) return "one of " + comma_separated(parameter.choices);
  std::string text = type_name(parameter.default_value);
  if (std::isfinite(parameter.min)) text += fmt::format(" from {}", parameter.min);
  if (std::isfinite(parameter.max)) text += fmt::format(" up to {}", parameter.max);
  return parameter.unit.empty() ? text : text + ", in " + parameter.unit;
}

void print_field(std::string_view name, const std::string& value) {
  if (!value.empty()) fmt::print("  {:<14}{}\n", name, value);
}

void print_in_full(const InstalledPlugin& plugin) {
  const PluginInfo& info = plugin.info;
  fmt::print("{}/{}{}\n  {}\n\n", plugin.stage, info.name, plugin.is_default ? " (default)" : "",
             info.summary);
  print_field("citation", info.citation);
  print_field("capabilities", comma_separated(capability_names(info)));
  print_field("extensions", comma_separated(info.extensions));
  print_field("file", plugin.file.string());

  if (info.parameters.empty()) {
    fmt::print("\nIt has no parameters.\n");
    return;
  }
  fmt::print("\n[{}.{}]\n", plugin.stage, info.name);
  for (const Parameter& parameter : info.parameters) {
    fmt::print("{} = {}  # {}\n", parameter.name,
               std::visit(DefaultAsText{}, parameter.default_value), allowed_values(parameter));
    if (!parameter.help.empty()) fmt::print("    # {}\n", parameter.help);
  }
}

void print_list(const std::vector<InstalledPlugin>& plugins) {
  if (plugins.empty()) {
    fmt::print("No plugin is installed; --plugin-dir DIR adds a folder.\n");
    return;
  }
  std::size_t width = 0;
  for (const InstalledPlugin& plugin : plugins) width = std::max(width, plugin.info.name.size());
  std::string stage;
  for (const InstalledPlugin& plugin : plugins) {
    if (plugin.stage != stage) fmt::print("{}\n", plugin.stage);
    stage = plugin.stage;
    fmt::print("  {} {:<{}}  {}\n", plugin.is_default ? '*' : ' ', plugin.info.name, width,
               plugin.info.summary);
  }
  fmt::print("\n* is a default. `navkiln plugins STAGE/NAME` shows a plugin's parameters.\n");
}

}  // namespace

Exit run_plugins(const Arguments& arguments) {
  const std::string& which = arguments.which_plugins;
  const PluginList list = list_plugins(which, config_of(arguments));
  print_warnings(list.warnings);
  if (arguments.json) {
    print_plugins_json(list);
  } else if (which.find('/') != std::string::npos && !which.ends_with('/')) {
    print_in_full(list.plugins.front());
  } else {
    print_list(list.plugins);
  }
  return Exit::done;
}

}  // namespace navkiln::cli
