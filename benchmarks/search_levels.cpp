#include "search_levels.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "levels.hpp"
#include "queries.hpp"

namespace navkiln::bench {
namespace {

// A level to bake, or else a published mesh with its scenario file.
struct Source {
  std::string name;
  std::function<Scene()> generate;
  std::string scenario;
};

std::vector<Source> sources() {
  return {{"yard", [] { return levels::pillar_field(50, 60, 1).scene; }},
          {"pillars", [] { return levels::pillar_field(150, 400, 1).scene; }},
          {"town", [] { return levels::town(150, 1).scene; }},
          {"scene_mp_2p_01", nullptr, "scene_mp_2p_01.mesh.scen"},
          {"aurora-merged", nullptr, "aurora.euclid.scen"}};
}

std::optional<SearchLevel> load(const Source& source, const SearchOptions& options) {
  const std::filesystem::path folder = options.data_dir / "meshes";
  const std::filesystem::path file = folder / (source.name + ".mesh");
  if (!source.generate && !std::filesystem::exists(file)) {
    if (options.levels.empty()) return std::nullopt;
    throw Error(file.string() + " is missing", "name its data folder with --data");
  }
  fmt::print(stderr, "Measuring searches on {}\n", source.name);
  SearchLevel level;
  for (const std::string& setting : options.settings) level.config.set(setting);
  if (source.generate) {
    level.meshes = bake_scene(source.generate(), level.config).meshes;
    level.queries = connected_pairs(*level.meshes.mesh(), options.pairs);
  } else {
    level.meshes = import_file(file).meshes;
    level.queries = read_queries(folder / source.scenario);
  }
  return level;
}

}  // namespace

std::vector<std::string> search_level_names() {
  std::vector<std::string> names;
  for (const Source& source : sources()) names.push_back(source.name);
  return names;
}

std::string report_each_level(const SearchOptions& options,
                              const std::function<std::string(const SearchLevel&)>& report) {
  const std::vector<std::string> names = search_level_names();
  for (const std::string& name : options.levels) {
    if (std::ranges::count(names, name) > 0) continue;
    throw Error("searches are not measured on " + name, "`--help` lists the levels of --search");
  }
  std::string text;
  for (const std::string& setting : options.settings) text += fmt::format("- `{}`\n", setting);
  for (const Source& source : sources()) {
    if (!options.levels.empty() && std::ranges::count(options.levels, source.name) == 0) continue;
    text += fmt::format("\n## {}\n\n", source.name);
    const std::optional<SearchLevel> level = load(source, options);
    text +=
        level ? fmt::format("{} polygons, {} queries.\n\n{}", level->meshes.mesh()->polygons.size(),
                            level->queries.size(), report(*level))
              : "Not found under `--data`, and left out.\n";
  }
  return text;
}

}  // namespace navkiln::bench
