#include "plan.hpp"

#include <algorithm>

#include "layers.hpp"
#include "run_planning.hpp"

namespace navkiln::study {

Limits limits_for(Task task, Limits limits) {
  const Limits roomy{std::max(limits.seconds, Limits().seconds),
                     std::max(limits.megabytes, Limits().megabytes)};
  switch (task) {
    case Task::bake:
    case Task::check_paths:
    case Task::run_crowd:
      return limits;
    case Task::time_bake:
    case Task::time_queries:
      return {limits.seconds * 3, limits.megabytes * 2};  // they do the same work more than once
    case Task::check_config:
      return {std::clamp(limits.seconds, 10.0, 60.0), roomy.megabytes};
    default:
      return roomy;
  }
}

Plan make_plan(StudyFile study, const std::filesystem::path& folder, const StudyOptions& options) {
  Plan plan{.study = std::move(study), .folder = folder};
  Planning planning(plan, options);
  for (const LevelEntry& entry : plan.study.levels) {
    PlannedLevel& level = planning.begin_level(entry);
    if (level.inspection.ok())
      (plan.study.is_of_crowds() ? plan_crowds : plan_paths)(planning, level);
  }
  const auto sets_crowd = [](const Variant& variant) {
    return !with_only(variant.config, crowd_tables).children.empty();
  };
  if (!plan.study.is_of_crowds() && std::ranges::any_of(plan.study.variants, sets_crowd)) {
    plan.warnings.emplace_back(
        "a variant has settings of crowds, which a study of paths does not use\n"
        "to run crowds on its levels, set workload = \"crowds\"");
  }
  for (const auto& [file, hash] : plan.study.recorded) {
    const auto now = plan.inputs.find(file);
    if (now == plan.inputs.end() || now->second == hash) continue;
    plan.warnings.push_back(file + " has changed since this study was recorded");
  }
  return plan;
}

// A shard takes neighbouring rows, so that as few levels as can be are split between machines.
std::vector<std::size_t> Plan::runs_of(Shard shard) const {
  const std::size_t row_count = levels.size() * study.variants.size();
  std::vector<bool> is_needed(runs.size());
  std::size_t place = 0;
  for (const PlannedLevel& level : levels) {
    for (const PlannedRow& row : level.rows) {
      const bool is_mine = static_cast<int>(place++ * shard.count / row_count) == shard.index;
      if (!is_mine || row.timings.empty()) continue;
      is_needed[row.timings.back()] = true;
      if (study.is_of_crowds()) continue;
      is_needed[level.shortest] = is_needed[row.measure] = is_needed[row.shortest] = true;
      if (!row.bake_times.empty()) is_needed[row.bake_times.back()] = true;
    }
  }
  std::vector<std::size_t> needed;
  for (std::size_t run = runs.size(); run-- > 0;) {
    if (!is_needed[run]) continue;
    needed.push_back(run);
    for (const std::size_t need : runs[run].needs) is_needed[need] = true;
  }
  std::reverse(needed.begin(), needed.end());
  return needed;
}

}  // namespace navkiln::study
