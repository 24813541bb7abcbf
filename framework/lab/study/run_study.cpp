#include <fmt/core.h>

#include <chrono>
#include <navkiln/error.hpp>
#include <sstream>

#include "child.hpp"
#include "file_system.hpp"
#include "files.hpp"
#include "hashing.hpp"
#include "locks.hpp"
#include "machine.hpp"
#include "plan.hpp"
#include "report_files.hpp"
#include "results.hpp"
#include "study.hpp"

namespace navkiln {
namespace study {
namespace {

namespace fs = std::filesystem;

bool makes_mesh(Task task) { return task == Task::bake || task == Task::make_reference; }

// Before any run, so that no time is lost either.
void refuse_to_replace_inputs(const Plan& plan, const StudyOptions& options, const fs::path& folder,
                              std::vector<fs::path> outputs) {
  Names inputs = options.configs;
  for (const auto& [file, hash] : plan.inputs) inputs.push_back(file);
  for (const PlannedLevel& level : plan.levels) {
    std::istringstream lines(level.inspection.fact("files"));
    for (std::string file; std::getline(lines, file);) inputs.push_back(file);
  }
  std::error_code ignored;
  if (!fs::equivalent(plan.study.path, folder / report_file::rerun, ignored)) {
    inputs.push_back(plan.study.path.string());
  }

  for (const char* name : report_file::all) {
    if (fs::exists(folder / name, ignored)) outputs.push_back(folder / name);
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "figures", ignored)) {
    if (report_file::is_figure(entry.path().filename().string())) outputs.push_back(entry);
  }
  for (const fs::path& output : outputs) {
    for (const std::string& input : inputs) {
      if (!fs::equivalent(output, input, ignored)) continue;
      throw Error(
          fmt::format("{}: the report would overwrite the input {}", output.string(), input),
          "choose another folder for the results, or rename that file");
    }
  }
}

// Does a plan's runs one at a time, and keeps each outcome in a file as soon as it is there.
class Runner {
 public:
  Runner(const Plan& plan, const StudyOptions& options)
      : plan_(plan), options_(options), locks_(plan.folder / "locks"), outcomes_(plan.runs.size()) {
    std::error_code code;
    fs::create_directories(locks_, code);
    if (code || !may_write(plan.folder)) {
      throw Error(fmt::format("{}: cannot write there: {}", plan.folder.parent_path().string(),
                              code ? code.message() : "permission denied"),
                  "name a folder for the results, new or from an earlier run");
    }
  }

  std::vector<Outcome> run_all(FinishedStudy& finished) && {
    const std::vector<std::size_t> runs = plan_.runs_of(options_.shard);
    for (std::size_t done = 0; done < runs.size(); ++done) {
      const std::size_t run = runs[done];
      if (inherit_failure(run)) continue;
      // Another shard may be at this very run.
      const Descriptor lock = lock_file(locks_ / plan_.runs[run].key);
      if (restore(run)) {
        ++finished.runs_reused;
        continue;
      }
      if (options_.progress) options_.progress(done, runs.size(), plan_.runs[run].label);
      perform(run);
      ++finished.runs_done;
    }
    return std::move(outcomes_);
  }

 private:
  bool inherit_failure(std::size_t run) {
    for (const std::size_t need : plan_.runs[run].needs) {
      if (outcomes_[need].ok()) continue;
      outcomes_[run] = outcomes_[need];
      return true;
    }
    return false;
  }

  bool restore(std::size_t run) {
    const Task task = plan_.runs[run].job.task;
    Outcome& outcome = outcomes_[run];
    try {
      outcome = read_outcome(plan_.file_of(run, ".run"));
    } catch (const std::exception&) {
      return false;  // missing or damaged
    }
    if (outcome.ok()) return !makes_mesh(task) || fs::exists(plan_.file_of(run, ".navkiln"));
    return !options_.retry_failed && outcome.limits == limits_for(task, plan_.study.limits);
  }

  void perform(std::size_t run) {
    Job job = plan_.runs[run].job;
    if (makes_mesh(job.task)) job.mesh = plan_.file_of(run, ".navkiln");
    // Untimed runs take a lease too, or they would disturb another shard's timed ones.
    const bool is_alone = options_.shard.count == 1;
    const bool takes_all = is_alone && job.task == Task::make_reference;
    const CoreLease cores(locks_, takes_all ? INT32_MAX : job.threads, options_.shard.index);
    const bool is_timed = job.task == Task::time_bake || job.task == Task::time_queries ||
                          job.task == Task::run_crowd;

    Outcome& outcome = outcomes_[run];
    outcome = run_in_child(options_, job, limits_for(job.task, plan_.study.limits),
                           is_timed || !is_alone ? cores.processors() : std::vector<int>());
    if (outcome.status == unsaved) throw WriteError(outcome.reason);
    if (!outcome.ok()) outcome.reason = fmt::format("{}: {}", activity(job.task), outcome.reason);
    outcome.machine = machine_name();
    outcome.finished_at =
        std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    if (outcome.status != interrupted) replace_file(plan_.file_of(run, ".run"), encode(outcome));
  }

  static const char* activity(Task task) {
    switch (task) {
      case Task::make_reference:
        return "in the reference's bake";
      case Task::find_free_places:
        return "in judging the level";
      case Task::make_queries:
        return "in choosing queries";
      case Task::make_trips:
        return "in placing the agents";
      case Task::run_crowd:
        return "in the crowd";
      case Task::measure_mesh:
        return "in measuring the mesh";
      case Task::bake:
      case Task::time_bake:
        return "in the bake";
      default:
        return "in the queries";
    }
  }

  const Plan& plan_;
  const StudyOptions& options_;
  fs::path locks_;
  std::vector<Outcome> outcomes_;
};

}  // namespace

FinishedStudy run_study(StudyFile study, const fs::path& folder, const StudyOptions& options,
                        const std::vector<fs::path>& more_outputs) {
  if (folder.empty()) throw Error("the name of the results' folder is empty", "name a folder");
  if (options.worker.empty()) {
    throw Error("the study has no worker", "set it to a command that calls serve_study_run");
  }
  const Plan plan = make_plan(std::move(study), fs::absolute(folder) / "runs", options);
  refuse_to_replace_inputs(plan, options, folder, more_outputs);
  FinishedStudy finished{.warnings = plan.warnings};
  const std::vector<Outcome> outcomes = Runner(plan, options).run_all(finished);
  for (const auto& [input, hash] : plan.inputs) {
    if (std::filesystem::exists(input) && hash_of_file(input) == hash) continue;
    finished.warnings.push_back(input +
                                " changed while the study ran\n"
                                "the results may mix both versions: run the study again");
  }
  if (options.shard.count == 1) {
    finished.results = std::make_shared<const StudyResults>(gather_results(plan, outcomes));
  }
  return finished;
}

}  // namespace study

FinishedStudy run_study(const std::filesystem::path& file, const std::filesystem::path& folder,
                        const StudyOptions& options) {
  const study::StudyFile read = study::read_study(file, options);
  FinishedStudy finished = study::run_study(read, folder, options);
  if (!read.tune.children.empty()) {
    finished.warnings.emplace_back(
        "the study's [tune] was not used\n`navkiln tune` searches its keys");
  }
  return finished;
}

}  // namespace navkiln
