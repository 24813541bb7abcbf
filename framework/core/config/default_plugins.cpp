#include "default_plugins.hpp"

#include <array>
#include <utility>

#include "toml_text.hpp"

namespace navkiln {
namespace {

const Value& defaults() {
  constexpr std::array files{
#include "default_plugins.inc"
  };
  static const Value root = parse_toml(files.front().second, "defaults.toml");
  return root;
}

}  // namespace

Names default_plugins(const std::string& stage) {
  const Value* use = defaults().table("use").find(stage);
  return use != nullptr ? use->texts() : Names{};
}

const std::vector<ShortTable>& short_tables() {
  static const auto tables = [] {
    std::vector<ShortTable> found;
    for (const std::string& name : defaults().find("short_tables")->texts()) {
      found.push_back({name.substr(0, name.find('.')), name.substr(name.find('.') + 1)});
    }
    return found;
  }();
  return tables;
}

std::string table_name(const std::string& stage, const std::string& plugin) {
  for (const ShortTable& table : short_tables()) {
    if (table.stage == stage && table.plugin == plugin) return plugin;
  }
  return stage + "." + plugin;
}

}  // namespace navkiln
