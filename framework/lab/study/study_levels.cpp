// The `levels` of a study file.
#include <fmt/core.h>

#include <algorithm>

#include "files.hpp"
#include "layers.hpp"
#include "scenes.hpp"
#include "study_file.hpp"
#include "toml_text.hpp"
#include "wildcards.hpp"

namespace navkiln::study {
namespace {

namespace fs = std::filesystem;

Names matching_files(const Value& pattern) {
  if (fs::is_regular_file(status_of(pattern.path())))
    return {pattern.path().lexically_normal().string()};
  Names files;
  for (const fs::path& file : expand_wildcard(pattern.folder(), pattern.text())) {
    if (fs::is_regular_file(status_of(file))) files.push_back(file.lexically_normal().string());
  }
  if (files.empty()) {
    pattern.fail("matches no file: " + toml_text(pattern.text()),
                 "levels are relative to the study file, which is in " + pattern.folder().string());
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string scenario_beside(const fs::path& level) {
  const std::string stem = fs::path(level).replace_extension().string();
  for (const std::string& file :
       {level.string() + ".scen", stem + ".scen", stem + ".euclid.scen"}) {
    if (fs::is_regular_file(status_of(file))) return file;
  }
  return {};
}

LevelEntry generated_level(const Value& table, const QuerySource& queries) {
  table.allow_only({"generate", "size", "pillars", "seed", "name", "queries", "config", "seconds"});
  LevelSource source{
      .generator = table.require("generate").choice({"sample", "town", "hills", "pillars"}),
      .size = 60,
      .seed = 1};
  const double least = source.generator == "town" ? 30 : 8;
  if (const Value* size = table.find("size")) source.size = size->number({least, 10'000});
  if (const Value* seed = table.find("seed")) source.seed = seed->integer(not_negative);
  constexpr double area_per_pillar = 60;
  source.pillars = static_cast<std::int64_t>(source.size * source.size / area_per_pillar);
  if (const Value* count = table.find("pillars")) source.pillars = count->integer({0, 1'000'000});

  std::string name = source.generator;
  if (name != "sample") name += fmt::format("-{}", source.size);
  if (source.seed != 1) name += fmt::format("-seed{}", source.seed);
  return {name, source, queries};
}

std::vector<LevelEntry> file_levels(const Value& pattern, const QuerySource& queries) {
  std::vector<LevelEntry> levels;
  for (const fs::path file : matching_files(pattern)) {
    levels.push_back({file.filename().string(), {.file = file.string()}, queries});
    const std::string scenario = scenario_beside(file);
    if (!scenario.empty()) levels.back().queries.file = scenario;
  }
  return levels;
}

std::vector<LevelEntry> levels_of(const Value& item, const QuerySource& queries,
                                  Workload workload) {
  if (!item.is<Value::TableTag>()) return file_levels(item, queries);
  std::vector<LevelEntry> levels;
  for (const char* key : {"scene", "seconds"}) {
    const Value* value = item.find(key);
    if (value == nullptr || workload == Workload::crowds) continue;
    value->fail("is for crowds, and this study is of paths", "set workload = \"crowds\"");
  }
  if (item.find("scene") != nullptr) {
    levels = scene_levels(item);
  } else if (item.find("generate") != nullptr) {
    levels.push_back(generated_level(item, queries));
  } else {
    item.allow_only(
        {"file", "generate", "scene", "import", "name", "queries", "config", "seconds"});
    levels = file_levels(item.require("file"), queries);
  }
  for (LevelEntry& level : levels) {
    if (const Value* name = item.find("name")) level.name = name->text();
    if (const Value* import = item.find("import")) level.source.finished = import->flag();
    if (const Value* own = item.find("queries"))
      level.queries = read_query_source(*own, level.queries);
    if (const Value* seconds = item.find("seconds")) level.seconds = seconds->number({1, 86'400});
    lay_over(item.table("config"), level.config);
  }
  return levels;
}

// Files of one name in different folders go by their paths.
void tell_apart(const Value& list, std::vector<LevelEntry>& levels) {
  std::map<std::string, int> uses;
  for (const LevelEntry& level : levels) ++uses[level.name];
  Names names;
  for (LevelEntry& level : levels) {
    const fs::path file = level.source.file;
    if (uses[level.name] > 1 && level.name == file.filename()) {
      level.name = file.lexically_relative(list.folder().lexically_normal()).generic_string();
    }
    if (level.name.empty() || contains(names, level.name)) {
      list.fail(
          level.name.empty() ? "has an empty name" : "has " + toml_text(level.name) + " twice",
          "list each level once, or name it: { file = \"town.obj\", name = \"big town\" }");
    }
    names.push_back(level.name);
  }
}

}  // namespace

std::vector<LevelEntry> read_levels(const Value& list, const QuerySource& queries,
                                    Workload workload) {
  std::vector<LevelEntry> levels;
  for (const Value& item : list.is<Value::ListTag>() ? list.children.items() : std::vector{list}) {
    const std::vector<LevelEntry> more = levels_of(item, queries, workload);
    levels.insert(levels.end(), more.begin(), more.end());
  }
  if (levels.empty()) list.fail("is empty", "name at least one level");
  tell_apart(list, levels);
  return levels;
}

}  // namespace navkiln::study
