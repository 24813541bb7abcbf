#pragma once

#include <filesystem>
#include <vector>

#include "study_file.hpp"

namespace navkiln::study {

// One child process, whose outcome is kept. Runs refer to each other by their place in the plan.
struct Run {
  std::string label;
  Job job;
  std::vector<std::size_t> needs;  // earlier runs that must have gone well
  std::string key;  // a hash of all that the outcome depends on, and the name of its file
};

// One variant on one level.
struct PlannedRow {
  Outcome check;  // of its config. If that or the level's inspection failed, there are no runs
  std::size_t bake = 0;  // a scene has one for each round, and this is the first
  std::size_t reference = 0;
  std::size_t free_places = 0;
  std::size_t measure = 0;
  std::size_t shortest = 0;  // on its own mesh
  std::size_t paths = 0;
  std::vector<std::size_t> bake_times;
  std::vector<std::size_t> timings;  // for each round: of its queries, or its crowd
};

struct PlannedLevel {
  Outcome inspection;
  std::size_t reference = 0;  // for the first variant's agent; the queries are drawn on it
  std::size_t queries = 0;
  std::size_t shortest = 0;        // on the reference, or on the one mesh that all variants have
  std::vector<std::size_t> trips;  // of a crowd, for each round
  std::vector<PlannedRow> rows;    // as the study's variants
};

struct Plan {
  StudyFile study;
  std::filesystem::path folder;  // of the runs' files
  std::vector<Run> runs;         // in the order in which to do them
  std::vector<PlannedLevel> levels;
  Texts inputs;  // the hash of every file that the study depends on
  Names warnings;

  [[nodiscard]] std::string file_of(std::size_t run, const char* extension) const {
    return (folder / (runs[run].key + extension)).string();
  }

  // The runs that a shard's rows need, in order.
  [[nodiscard]] std::vector<std::size_t> runs_of(Shard shard) const;
};

// Reads every level and checks every config, in child processes. What is wrong throws.
Plan make_plan(StudyFile study, const std::filesystem::path& folder, const StudyOptions& options);

// As the public `run_study`. It is refused too if one of `more_outputs` is among its inputs.
FinishedStudy run_study(StudyFile study, const std::filesystem::path& folder,
                        const StudyOptions& options,
                        const std::vector<std::filesystem::path>& more_outputs = {});

// The study's limits for a variant's work, and roomier ones for the harness's own.
Limits limits_for(Task task, Limits limits);

}  // namespace navkiln::study
