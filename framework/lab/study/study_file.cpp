#include "study_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config_data.hpp"
#include "files.hpp"
#include "layers.hpp"
#include "measures.hpp"
#include "stage_kinds.hpp"
#include "toml_text.hpp"

namespace navkiln::study {
namespace {

namespace fs = std::filesystem;

void check_keys(const Value& root) {
  const Names known{"title",     "levels",  "queries",     "repeats", "threads", "limits",
                    "baseline",  "rank_by", "plugin_dirs", "base",    "matrix",  "variants",
                    "reference", "record",  "workload",    "edits",   "columns", "tune"};
  for (const Value& member : root.members()) {
    if (contains(known, member.name)) continue;
    throw Error(fmt::format("{}: a study has no key \"{}\"", member.where(), member.name),
                fmt::format("{}a config's keys go under [base]; a study's own are {}",
                            did_you_mean(member.name, known), join(known)));
  }
}

Limits read_limits(const Value& table) {
  table.allow_only({"seconds", "megabytes"});
  Limits limits;
  if (const Value* seconds = table.find("seconds")) limits.seconds = seconds->number(positive);
  if (const Value* size = table.find("megabytes")) limits.megabytes = size->number(positive);
  return limits;
}

void put_baseline_first(const Value& baseline, std::vector<Variant>& variants) {
  Names names;
  for (const Variant& variant : variants) names.push_back(variant.name);
  const auto place = std::find(names.begin(), names.end(), baseline.choice(names)) - names.begin();
  std::rotate(variants.begin(), variants.begin() + place, variants.begin() + place + 1);
}

Workload read_workload(const Value& root, const Value& levels) {
  const Value* edits = root.find("edits");
  if (const Value* workload = root.find("workload")) {
    const std::string name = workload->choice({"paths", "edits", "crowds"});
    if (name == "edits") return Workload::edits;
    if (edits != nullptr) edits->fail("is not for a study of " + name, "set workload = \"edits\"");
    return name == "crowds" ? Workload::crowds : Workload::paths;
  }
  if (edits != nullptr) return Workload::edits;
  const auto is_scene = [](const Value& item) {
    return item.is<Value::TableTag>() && item.find("scene") != nullptr;
  };
  const bool has_scene =
      is_scene(levels) ||
      (levels.is<Value::ListTag>() && std::ranges::any_of(levels.children.items(), is_scene));
  return has_scene ? Workload::crowds : Workload::paths;
}

Names read_plugin_dirs(const Value& root, const StudyOptions& options) {
  Names dirs;
  if (const Value* list = root.find("plugin_dirs")) {
    for (const std::string& name : list->texts()) {
      dirs.push_back((list->folder() / name).lexically_normal().string());
      if (fs::is_directory(status_of(dirs.back()))) continue;
      list->fail("names no folder: " + toml_text(name), "give it relative to the study file");
    }
  }
  for (const std::string& dir : options.plugin_dirs) {
    Config().add_plugin_dir(dir);
    dirs.push_back(fs::absolute(dir).lexically_normal().string());
  }
  return dirs;
}

Value read_base(const Value& root, const StudyOptions& options) {
  Value base;
  lay_over(root.table("base"), base);
  Config config = config_of(base, {});
  for (const std::string& file_or_preset : options.configs) config.load(file_or_preset);
  for (const std::string& assignment : options.assignments) config.set(assignment);
  return ConfigData::of(config).root;
}

}  // namespace

bool StudyFile::varies(const Names& tables) const {
  const auto lines = [&](const Variant& variant) {
    return dotted_lines(with_only(variant.config, tables));
  };
  return std::ranges::any_of(
      variants, [&](const Variant& variant) { return lines(variant) != lines(variants.front()); });
}

std::string read_measure(const Value& key, Workload workload, bool needs_direction) {
  std::string text = key.text();
  Names keys;
  for (const Measure& measure : measures(workload)) {
    if (!needs_direction || measure.better != Better::neither) keys.push_back(measure.key);
  }
  if (workload == Workload::crowds) return key.choice(keys);
  for (const std::string& stage : stage_names()) {
    if (text == stage_key(stage) || text.starts_with(stage_key(stage) + ".")) return text;
    if (text.starts_with(stage_key(""))) keys.push_back(stage_key(stage));
  }
  return key.choice(keys);
}

StudyFile read_study(const fs::path& file, const StudyOptions& options) {
  const Value root = options.content != nullptr
                         ? *options.content
                         : parse_toml(read_text_file(file, "study", largest_file::settings),
                                      file.string(), fs::absolute(file).parent_path());
  check_keys(root);
  const Value* levels = root.find("levels");
  if (levels == nullptr) {
    throw Error(file.string() + ": the study names no levels",
                "add a line such as levels = [\"town.obj\"], above the first [table]");
  }
  const Value* queries = root.find("queries");
  const Workload workload = read_workload(root, *levels);

  StudyFile study{
      .title = file.stem().string(),
      .workload = workload,
      .levels = read_levels(
          *levels, queries != nullptr ? read_query_source(*queries, {}) : QuerySource(), workload),
      .tune = root.table("tune"),
      .base = read_base(root, options),
      .plugin_dirs = read_plugin_dirs(root, options),
      .limits = read_limits(root.table("limits")),
      .path = file};
  read_variants(root, study);
  if (const Value* edits = root.find("edits")) study.edits = read_edit_source(*edits);
  lay_over(root.table("reference"), study.reference);
  if (const Value* title = root.find("title")) study.title = title->text();
  if (const Value* repeats = root.find("repeats")) study.repeats = repeats->integer({1, 1000});
  if (const Value* threads = root.find("threads")) study.threads = threads->integer({1, 1024});
  if (options.threads > 0) study.threads = options.threads;
  if (const Value* key = root.find("rank_by")) study.rank_by = read_measure(*key, workload);
  if (const Value* baseline = root.find("baseline")) {
    put_baseline_first(*baseline, study.variants);
    study.has_baseline = true;
  }
  for (const Value& hash : root.table("record").members()) study.recorded[hash.name] = hash.text();
  return study;
}

}  // namespace navkiln::study
