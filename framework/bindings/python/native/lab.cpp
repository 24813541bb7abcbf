#include "command_line.hpp"
#include "configs.hpp"
#include "conformance.hpp"
#include "conversions.hpp"
#include "encoding.hpp"
#include "files.hpp"
#include "interrupts.hpp"
#include "study.hpp"

namespace navkiln::python {
namespace {

namespace fs = std::filesystem;

struct Finished {
  FinishedStudy study;
  std::string tuned;  // as JSON
};

Finished run_and_report(const fs::path& file, const fs::path& folder, const StudyOptions& options,
                        bool tunes) {
  if (!tunes) {
    const FinishedStudy study = run_study(file, folder, options);
    write_report(*study.results, folder);
    return {study};
  }
  const TunedStudy tuned = tune_study(file, folder, options);
  write_report(*tuned.study.results, folder);
  if (!tuned.config.empty()) replace_file(tuned.file, tuned.config);
  return {tuned.study, tuned_json(tuned)};
}

// `study` is a file, or a dict with such a file's content.
py::dict compare(const py::object& study, const fs::path& folder, bool tunes, int threads,
                 bool retry_failed, const py::object& progress) {
  StudyOptions options{
      .worker = cli::study_worker(), .threads = threads, .retry_failed = retry_failed};
  std::optional<Value> content;
  if (py::isinstance<py::dict>(study)) {
    options.content = &content.emplace(value_of(study, "the study", fs::current_path()));
  }
  if (!progress.is_none()) {
    options.progress = [&](std::size_t done, std::size_t total, const std::string& run) {
      const py::gil_scoped_acquire acquired;
      progress(done, total, valid_utf8(run));
    };
  }
  const fs::path file = content ? "study" : study.cast<fs::path>();
  const Finished finished = interruptibly([&](const std::atomic<bool>& cancel) {
    options.cancel = &cancel;
    return run_and_report(file, folder, options, tunes);
  });
  return py::dict("text"_a = valid_utf8(results_text(*finished.study.results)),
                  "warnings"_a = texts_of(finished.study.warnings), "tuned"_a = finished.tuned);
}

py::tuple check_plugin(const fs::path& plugin, const Config& config,
                       const std::vector<fs::path>& samples,
                       const std::optional<fs::path>& failures) {
  const ConformanceReport report = interruptibly([&](const std::atomic<bool>& cancel) {
    const auto stop_if_cancelled = [&](const CheckResult& /*check*/) {
      if (cancel) throw Cancelled();
    };
    return test_plugin(plugin, config, {samples, stop_if_cancelled, failures.value_or("")});
  });
  py::list checks;
  for (const CheckResult& check : report.checks) {
    checks.append(py::make_tuple(valid_utf8(check.name), valid_utf8(check.fault)));
  }
  return py::make_tuple(report.plugin, checks, texts_of(report.warnings));
}

}  // namespace

void bind_lab(py::module_& module) {
  module.def("compare", &compare);
  module.def("check_plugin", &check_plugin);
}

}  // namespace navkiln::python
