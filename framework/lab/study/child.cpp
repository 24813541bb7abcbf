#include "child.hpp"

#include <fmt/core.h>

#include <chrono>
#include <navkiln/error.hpp>
#include <system_error>

#include "encoding.hpp"
#include "process.hpp"
#include "signals.hpp"
#include "system_memory.hpp"

namespace navkiln::study {
namespace {

using Clock = std::chrono::steady_clock;

Outcome over_memory(Limits limits) {
  return {.status = "out_of_memory",
          .reason = fmt::format("it took over {:g} MB (limits.megabytes)", limits.megabytes)};
}

// Returns when the child has ended, or with the limit that it has broken.
std::optional<Outcome> watch(ChildProcess& child, Limits limits, const std::atomic<bool>* cancel) {
  const Clock::time_point start = Clock::now();
  while (child.wait_briefly()) {
    if (cancel != nullptr && *cancel) throw Cancelled();
    if (std::chrono::duration<double>(Clock::now() - start).count() > limits.seconds) {
      return Outcome{.status = "timed_out",
                     .reason = fmt::format("it took over {:g} s (limits.seconds)", limits.seconds)};
    }
    if (in_megabytes(peak_memory(child.id())) > limits.megabytes) return over_memory(limits);
  }
  return std::nullopt;
}

std::string last_words(std::string printed) {
  printed.erase(printed.find_last_not_of(" \r\n") + 1);
  printed.erase(0, printed.rfind('\n') + 1);
  return printed.empty() ? "" : "; it last printed: " + valid_utf8(printed);
}

Outcome outcome_of(const ProcessEnd& end, const Mailbox& mailbox, const std::string& printed) {
  if (end.signal != 0) {
    return {.status = end.from_outside ? interrupted : "crashed",
            .reason =
                fmt::format("{} (signal {}){}", end.signal_name, end.signal, last_words(printed))};
  }
  try {
    return decode_outcome(mailbox.get());
  } catch (const std::exception&) {
    return {.status = "crashed",
            .reason = fmt::format("it exited with status {} and no result{}", end.status,
                                  last_words(printed))};
  }
}

}  // namespace

Outcome run_in_child(const StudyOptions& options, const Job& job, Limits limits,
                     const std::vector<int>& processors) try {
  if (options.cancel != nullptr && *options.cancel) throw Cancelled();
  const Mailbox mailbox;
  mailbox.put(encode(job));
  ChildProcess child(options.worker, mailbox, processors);
  const std::optional<Outcome> broken_limit = watch(child, limits, options.cancel);
  const ProcessEnd end = child.finish();

  Outcome outcome = broken_limit ? *broken_limit : outcome_of(end, mailbox, child.printed());
  // A short run can pass the limit between two looks.
  if (outcome.figures["process_mb"] > limits.megabytes) outcome = over_memory(limits);
  outcome.figures.erase("process_mb");
  outcome.limits = limits;
  return outcome;
} catch (const std::system_error& failure) {
  throw Error("cannot start a run: " + failure.code().message(),
              "check the limits on processes, open files and memory");
}

void serve_parent(const std::function<Outcome(const Job&)>& work) {
  const Mailbox mailbox = Mailbox::from_parent();
  Job job;
  try {
    job = decode_job(mailbox.get());
  } catch (const std::exception&) {
    throw Error("this command is for a study's own child processes", "run `navkiln compare`");
  }
  mailbox.put({});
  end_with_parent();
  crash_quietly();

  Outcome outcome = work(job);
  outcome.figures["process_mb"] = in_megabytes(peak_memory());
  mailbox.put(encode(outcome));
}

}  // namespace navkiln::study
