// Checks a config in a child, since even loading a plugin can crash.
#include <fmt/core.h>

#include <memory>

#include "config_data.hpp"
#include "hashing.hpp"
#include "layers.hpp"
#include "settings.hpp"
#include "stage_choice.hpp"
#include "tasks.hpp"

namespace navkiln::study {
namespace {

// The plugin's code, and the files that its parameters name.
void add_inputs(const VettedPlugin& plugin, const Value& config, Outcome& outcome) {
  std::vector<std::filesystem::path> files = plugin.imports();
  files.push_back(plugin.file());
  const Value& written = config.table(plugin.stage()).table(plugin.info().name);
  for (const Parameter& parameter : plugin.info().parameters) {
    if (!std::holds_alternative<InputFile>(parameter.default_value)) continue;
    outcome.facts["file_keys"] +=
        fmt::format("\n{}.{}.{}\n", plugin.stage(), plugin.info().name, parameter.name);
    const Value* path = written.find(parameter.name);
    if (path != nullptr && !path->text().empty()) files.push_back(path->path());
  }
  const bool is_baked =
      !contains(query_tables, plugin.stage()) && !contains(crowd_tables, plugin.stage());
  const char* user = is_baked ? "bake_inputs" : "query_inputs";
  for (const std::filesystem::path& file : files) {
    const std::string hash = hash_of_file(file);
    outcome.inputs[std::filesystem::absolute(file).lexically_normal().string()] = hash;
    outcome.facts[user] += hash;
  }
}

}  // namespace

Outcome check_config(const Job& job) {
  const Config config = config_of(job.config, job.plugin_dirs);
  const Settings settings(config);
  settings.check_combination();
  const bool has_crowds = job.workload == Workload::crowds;
  Outcome outcome{
      .facts = {{"full", settings.to_toml() + (has_crowds ? settings.crowd_to_toml() : "")}}};

  const auto catalog = std::make_shared<const Catalog>(ConfigData::of(config).catalog);
  for (const StageKind& kind : stage_kinds()) {
    if (kind.is_of_crowds && !has_crowds) continue;
    const StageChoice choice(kind, catalog, settings.input.frame, job.config.table(kind.name), {},
                             outcome.warnings);
    for (const VettedPlugin& plugin : choice.plugins()) add_inputs(plugin, job.config, outcome);
  }
  return outcome;
}

}  // namespace navkiln::study
