#include <fmt/core.h>

#include <navkiln/plugins.hpp>

#include "config_data.hpp"
#include "default_plugins.hpp"
#include "settings.hpp"
#include "stage_kinds.hpp"

namespace navkiln {
namespace {

[[noreturn]] void refuse_stage(const std::string& stage, const Catalog& catalog) {
  Names candidates = stage_names();
  std::string hint = did_you_mean(stage, candidates);
  for (const std::string& other : candidates) {
    if (contains(catalog.names(other), stage)) {
      hint = fmt::format("did you mean \"{}/{}\"? ", other, stage);
    }
  }
  throw Error(fmt::format("there is no stage \"{}\"", stage),
              hint + "the stages are " + join(candidates));
}

}  // namespace

PluginList list_plugins(const std::string& which, const Config& config) {
  const Catalog& catalog = ConfigData::of(config).catalog;
  const std::size_t slash = which.find('/');
  const std::string stage = which.substr(0, slash);
  const std::string name = slash == std::string::npos ? "" : which.substr(slash + 1);
  if (!which.empty() && find_stage_kind(stage) == nullptr) refuse_stage(stage, catalog);

  PluginList list{.warnings = Settings(config).warnings};
  for (const StageKind& kind : stage_kinds()) {
    if (!which.empty() && kind.name != stage) continue;
    for (const VettedPlugin& plugin : name.empty() ? catalog.all(kind.name, list.warnings)
                                                   : std::vector{catalog.get(stage, name)}) {
      list.plugins.push_back(
          {.stage = kind.name,
           .file = plugin.file(),
           .info = plugin.info(),
           .is_default = contains(default_plugins(kind.name), plugin.info().name)});
    }
  }
  return list;
}

}  // namespace navkiln
