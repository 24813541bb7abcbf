#include <fmt/core.h>

#include <utility>

#include "commands.hpp"
#include "progress_bar.hpp"
#include "shards.hpp"
#include "study.hpp"
#include "system.hpp"
#include "text.hpp"

namespace navkiln::cli {
namespace {

namespace fs = std::filesystem;

FinishedStudy run_with_progress(const Arguments& arguments, Shard shard) {
  ProgressBar bar;
  std::size_t logged_tenths = SIZE_MAX;
  const auto progress = [&](std::size_t done, std::size_t total, const std::string& run) {
    const std::string state = fmt::format("run {} of {}", done + 1, total);
    if (shard.count == 1 && bar.show("comparing", done, total, fmt::format("{}  {}", state, run)))
      return;
    // A log gets a line now and then.
    if (std::exchange(logged_tenths, 10 * done / total) == 10 * done / total) return;
    print_message(
        shard.count == 1 ? "comparing" : fmt::format("shard {}/{}", shard.index, shard.count),
        state);
  };
  return run_study(arguments.study, *arguments.output,
                   {.worker = {program_path(), study_worker_word},
                    .configs = arguments.configs,
                    .assignments = arguments.assignments,
                    .plugin_dirs = arguments.plugin_dirs,
                    .threads = arguments.threads,
                    .shard = shard,
                    .retry_failed = arguments.retry_failed,
                    .progress = progress});
}

}  // namespace

Exit run_compare(const Arguments& arguments) {
  const Shard shard = shard_of(arguments);
  const FinishedStudy study = run_with_progress(arguments, shard);
  print_warnings(study.warnings);
  const std::string runs =
      fmt::format("{} done, {} reused", counted(study.runs_done, "run"), study.runs_reused);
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

}  // namespace navkiln::cli
