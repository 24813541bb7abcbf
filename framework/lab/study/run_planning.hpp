#pragma once

#include <map>
#include <string>

#include "plan.hpp"

namespace navkiln::study {

// Adds runs to a plan, level by level. These are the steps that all workloads share.
class Planning {
 public:
  Planning(Plan& plan, const StudyOptions& options);

  // Checks its variants' configs, and inspects it. The calls below are then about this level.
  PlannedLevel& begin_level(const LevelEntry& entry);

  // The same level in another round, such as a scene that is turned.
  void replace_level(const LevelSource& source, std::string hash);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const StudyFile& study() const { return plan_.study; }
  [[nodiscard]] const LevelEntry& entry() const { return *entry_; }
  [[nodiscard]] const Value& base() const { return base_; }
  [[nodiscard]] const Names& trusted_dirs() const { return trusted_dirs_; }
  [[nodiscard]] const Job& job_of(std::size_t run) const { return plan_.runs[run].job; }
  [[nodiscard]] bool is_scene() const { return !entry_->source.scene.empty(); }
  [[nodiscard]] Value config_for(const Variant& variant) const;

  // The hashes of the plugins that a config of the harness's own loads.
  std::string trusted_inputs(const Value& config, const char* fact);

  // A run that another level or variant has asked for already is shared.
  std::size_t add(Run run, const std::string& depends_on);

  std::size_t add_reference(const Variant& variant);
  std::size_t add_queries(const PlannedLevel& level, Task task, int round = 0);
  std::size_t add_bake(const Variant& variant, const Outcome& checked);

 private:
  Outcome ask(const Job& job);
  Outcome& check(const Value& config, const Names& dirs);

  Plan& plan_;
  const StudyOptions& options_;
  Names trusted_dirs_;
  std::string program_;
  std::map<std::string, Outcome> checked_;
  std::map<std::string, std::size_t> by_key_;

  const LevelEntry* entry_ = nullptr;
  LevelSource source_;
  Value base_;
  std::string level_hash_;
};

void plan_paths(Planning& planning, PlannedLevel& level);
void plan_crowds(Planning& planning, PlannedLevel& level);

// Each round takes every variant once, and starts with another, so that drift hits all alike.
template <class Visit>
void take_turns(const StudyFile& study, int round, PlannedLevel& level, Visit visit) {
  for (std::size_t turn = 0; turn < level.rows.size(); ++turn) {
    const std::size_t variant = (turn + round) % level.rows.size();
    if (level.rows[variant].check.ok()) visit(study.variants[variant], level.rows[variant]);
  }
}

}  // namespace navkiln::study
