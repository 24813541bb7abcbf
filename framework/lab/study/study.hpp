#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <navkiln/shard.hpp>
#include <string>
#include <vector>

// Compares variants of a config on a set of levels, as `navkiln compare` does.
namespace navkiln {

struct Value;

struct StudyOptions {
  // A command that calls `serve_study_run`. Each run is a new process of it.
  std::vector<std::string> worker;

  std::vector<std::string> configs;      // files or presets, over the study's [base]
  std::vector<std::string> assignments;  // over those
  std::vector<std::string> plugin_dirs;
  int threads = 0;  // for each bake; 0 leaves that to the study
  Shard shard;
  bool retry_failed = false;

  // Called before each run that is not yet in the folder.
  std::function<void(std::size_t done, std::size_t total, const std::string& run)> progress;

  const Value* content = nullptr;             // if set, the study's file is only a name for this
  const std::atomic<bool>* cancel = nullptr;  // once it is true, the study throws `Cancelled`
};

struct StudyResults;

struct FinishedStudy {
  std::size_t runs_done = 0;
  std::size_t runs_reused = 0;
  std::vector<std::string> warnings;
  std::shared_ptr<const StudyResults> results;  // null after one shard of several
};

// Does the runs that `folder` lacks. A wrong study throws before any of them starts.
FinishedStudy run_study(const std::filesystem::path& file, const std::filesystem::path& folder,
                        const StudyOptions& options);

struct TunedStudy {
  FinishedStudy study;  // of all its trials
  std::string variant;  // the best, or the nearest to the constraints
  std::string summary;
  std::string config;          // empty if no trial meets them
  std::filesystem::path file;  // where that belongs
};

// Searches the keys of the study's [tune].
TunedStudy tune_study(const std::filesystem::path& file, const std::filesystem::path& folder,
                      const StudyOptions& options);

// Does the one run that `run_study` has started this process for.
void serve_study_run();

// Writes report.html, the tables, the figures and the record.
void write_report(const StudyResults& results, const std::filesystem::path& folder);

// The ranked tables and the findings, for a terminal.
std::string results_text(const StudyResults& results);

// The content of results.json.
std::string results_json(const StudyResults& results);

// The same two for a search: the table of its trials, and what came of it.
std::string tuned_text(const TunedStudy& tuned);
std::string tuned_json(const TunedStudy& tuned);

}  // namespace navkiln
