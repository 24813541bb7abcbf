#include "run_planning.hpp"

#include <fmt/core.h>

#include "child.hpp"
#include "config_data.hpp"
#include "hashing.hpp"
#include "layers.hpp"
#include "plugin_library.hpp"
#include "program.hpp"
#include "toml_text.hpp"

namespace navkiln::study {
namespace {

// A plugin of the user's that has a built-in one's name must not shape the reference.
Names with_built_ins_first(Names dirs) {
  if (std::filesystem::is_directory(built_in_plugin_dir()))
    dirs.push_back(built_in_plugin_dir().string());
  return dirs;
}

}  // namespace

Planning::Planning(Plan& plan, const StudyOptions& options)
    : plan_(plan),
      options_(options),
      trusted_dirs_(with_built_ins_first(plan.study.plugin_dirs)),
      program_(hash_of_file(this_program().code)) {
  plan_.inputs[this_program().code.string()] = program_;
}

PlannedLevel& Planning::begin_level(const LevelEntry& entry) {
  entry_ = &entry;
  base_ = merged(merged(entry.defaults, study().base), entry.config);
  PlannedLevel& level = plan_.levels.emplace_back();
  for (const Variant& variant : study().variants) {
    level.rows.push_back({.check = check(config_for(variant), study().plugin_dirs)});
  }
  source_ = entry.source;
  level.inspection = ask({.task = Task::inspect_level,
                          .level = source_,
                          .query_source = entry.queries,
                          .edit_source = study().edits,
                          .config = with_only(base_, ground_tables),
                          .plugin_dirs = study().plugin_dirs});
  const std::string kind = level.inspection.fact("kind");
  source_.finished = kind == "finished mesh";
  source_.has_cells = kind == "2D map";
  source_.is_map = source_.has_cells || kind == "vector map";
  level_hash_ = level.inspection.fact("hash") + kind;
  return level;
}

void Planning::replace_level(const LevelSource& source, std::string hash) {
  source_ = source;
  level_hash_ = std::move(hash);
}

// A scene's agents have their places in metres with Y up, whatever the study's files have.
Value Planning::config_for(const Variant& variant) const {
  const Value config = merged(base_, variant.config);
  return is_scene() ? without(config, {"input"}) : config;
}

Outcome Planning::ask(const Job& job) {
  Outcome outcome = run_in_child(options_, job, limits_for(job.task, study().limits));
  if (outcome.status == "refused") throw Error(outcome.reason);
  plan_.inputs.insert(outcome.inputs.begin(), outcome.inputs.end());
  return outcome;
}

Outcome& Planning::check(const Value& config, const Names& dirs) {
  const Job job{.task = Task::check_config,
                .config = config,
                .plugin_dirs = dirs,
                .workload = study().workload};
  const auto [place, is_new] = checked_.try_emplace(encode(job));
  if (is_new) place->second = ask(job);
  return place->second;
}

std::string Planning::trusted_inputs(const Value& config, const char* fact) {
  return check(config, trusted_dirs_).fact(fact);
}

std::size_t Planning::add(Run run, const std::string& depends_on) {
  std::string text = fmt::format("{} {} {}", program_, static_cast<int>(run.job.task), depends_on);
  for (const std::size_t need : run.needs) text += plan_.runs[need].key;
  run.key = hash_of(text);
  run.label = fmt::format("{}: {}", entry_->name, run.label);
  run.job.level = source_;
  const auto [place, is_new] = by_key_.try_emplace(run.key, plan_.runs.size());
  if (is_new) plan_.runs.push_back(std::move(run));
  return place->second;
}

// The variant says who walks, and nothing about how the ground is found.
std::size_t Planning::add_reference(const Variant& variant) {
  const Value own = variant.meshes.empty() ? variant.config : without(variant.config, {"input"});
  Value config = merged(with_only(base_, {"grid", "import", "query", "reader"}),
                        with_only(merged(base_, own), {"input", "agent", "volumes", "areas"}));
  if (const Value* islands = base_.table("passes").find("islands")) {
    config.merge(nested("passes.islands", *islands));
  }
  const Value keeps_walls = parse_assignment(use_plugin_that_keeps_walls({}, "simplifier"));
  const std::string plugins =
      trusted_inputs(merged(merged(config, keeps_walls), study().reference), "bake_inputs");
  return add({.label = "baking the reference",
              .job = {.task = Task::make_reference,
                      .config = config,
                      .ground = config,
                      .tuning = study().reference,
                      .plugin_dirs = trusted_dirs_}},
             level_hash_ + dotted_lines(config) + "\n" + dotted_lines(study().reference) + plugins);
}

std::size_t Planning::add_queries(const PlannedLevel& level, Task task, int round) {
  const QuerySource& queries = entry_->queries;
  const EditSource& edits = study().edits;
  Job job = job_of(level.reference);
  job.task = task;
  job.round = round;
  job.query_source = queries;
  job.edit_source = edits;
  job.workload = study().workload;
  job.reference = plan_.file_of(level.reference, ".navkiln");
  const auto hashed = [&](const std::string& file) {
    return file.empty() ? "" : file + level.inspection.inputs.at(file);
  };
  return add(
      {"choosing queries", job, {level.reference}},
      fmt::format(
          "{} {} {} {} {} {} {}", round, static_cast<int>(job.workload), source_text(queries),
          hashed(queries.file), source_text(edits), hashed(edits.file),
          task == Task::make_queries ? trusted_inputs(exact_planner(base_), "query_inputs") : ""));
}

std::size_t Planning::add_bake(const Variant& variant, const Outcome& checked) {
  Run run{"baking " + variant.name,
          {.task = Task::bake,
           .config = without(without(without(config_for(variant), query_tables), crowd_tables),
                             {"writer"}),
           .plugin_dirs = study().plugin_dirs,
           .threads = study().threads}};
  std::string hash = level_hash_;
  if (!variant.meshes.empty()) {
    // It lies in the level as that is after [input], and nothing of the level's is done to it.
    Value config = with_only(run.job.config, {"agent", "import", "query"});
    if (const Value* up = base_.table("input").find("up")) config.merge(nested("input.up", *up));
    run.job.config = merged(config, without(without(variant.config, query_tables), crowd_tables));
    run.job.given_mesh = {.file = variant.meshes.at(entry_->name), .finished = true};
    hash += ask({.task = Task::inspect_level,
                 .level = run.job.given_mesh,
                 .config = with_only(run.job.config, ground_tables),
                 .plugin_dirs = study().plugin_dirs})
                .fact("hash");
  }
  return add(run, fmt::format("{} {} {} {}", hash,
                              portable_lines(run.job.config, checked.fact("file_keys")),
                              checked.fact("bake_inputs"), study().threads));
}

}  // namespace navkiln::study
