// The commands that run a study.
#include <fmt/core.h>

#include <utility>

#include "command_line.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "progress_bar.hpp"
#include "shards.hpp"
#include "study.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

namespace fs = std::filesystem;

// `run` is `run_study` or `tune_study`.
template <class Run>
auto run_with_progress(Run run, const Arguments& arguments, Shard shard = {}) {
  ProgressBar bar;
  std::size_t logged_tenths = SIZE_MAX;
  const auto progress = [&](std::size_t done, std::size_t total, const std::string& label) {
    const std::string state = fmt::format("run {} of {}", done + 1, total);
    if (shard.count == 1 && bar.show("comparing", done, total, fmt::format("{}  {}", state, label)))
      return;
    // A log gets a line now and then.
    if (std::exchange(logged_tenths, 10 * done / total) == 10 * done / total) return;
    print_message(
        shard.count == 1 ? "comparing" : fmt::format("shard {}/{}", shard.index, shard.count),
        state);
  };
  return run(arguments.study, *arguments.output,
             {.worker = study_worker(),
              .configs = arguments.configs,
              .assignments = arguments.assignments,
              .plugin_dirs = arguments.plugin_dirs,
              .threads = arguments.threads,
              .shard = shard,
              .retry_failed = arguments.retry_failed,
              .progress = progress});
}

std::string runs_text(const FinishedStudy& study) {
  return fmt::format("{} done, {} reused", counted(study.runs_done, "run"), study.runs_reused);
}

}  // namespace

Exit run_compare(const Arguments& arguments) {
  const Shard shard = shard_of(arguments);
  const FinishedStudy study = run_with_progress(run_study, arguments, shard);
  print_warnings(study.warnings);
  const std::string runs = runs_text(study);
  if (!study.results) {
    if (arguments.json) {
      fmt::print("{{\"shard\":{},\"shards\":{},\"runs_done\":{},\"runs_reused\":{}}}\n",
                 shard.index, shard.count, study.runs_done, study.runs_reused);
    } else {
      fmt::print("shard {}/{}: {}; when all have ended, a plain run writes the report\n",
                 shard.index, shard.count, runs);
    }
    return Exit::done;
  }

  const fs::path folder = *arguments.output;
  write_report(*study.results, folder);
  if (arguments.json) {
    fmt::print("{}", results_json(*study.results));
  } else {
    fmt::print("{}\n{}. The report is {}\n", results_text(*study.results), runs,
               (folder / "report.html").string());
  }
  return Exit::done;
}

Exit run_tune(const Arguments& arguments) {
  const TunedStudy tuned = run_with_progress(tune_study, arguments);
  print_warnings(tuned.study.warnings);
  const fs::path folder = *arguments.output;
  const bool is_met = !tuned.config.empty();
  write_report(*tuned.study.results, folder);
  if (is_met) replace_file(tuned.file, tuned.config);
  if (arguments.json) {
    fmt::print("{}", tuned_json(tuned));
  } else {
    fmt::print("{}\n{}. The report is {}\n{}\n", tuned_text(tuned), runs_text(tuned.study),
               (folder / "report.html").string(),
               is_met ? "The config is " + tuned.file.string() : "No config was written");
  }
  return is_met ? Exit::done : Exit::answer_is_no;
}

}  // namespace navkiln::cli
