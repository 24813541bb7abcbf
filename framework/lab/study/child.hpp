#pragma once

#include <functional>
#include <vector>

#include "job.hpp"
#include "study.hpp"

// Both ends of a run's process. The job and then the outcome pass through a `Mailbox`.
namespace navkiln::study {

// The status of a run that something outside the study ended. It says nothing about the variant.
inline constexpr const char* interrupted = "interrupted";

// The status of a run that could not save its mesh. That ends the study.
inline constexpr const char* unsaved = "unsaved";

// Runs `job` in a new process of the options' worker, on `processors` if any are given. However the
// child ends, that is an outcome, and nothing that it started is left running.
Outcome run_in_child(const StudyOptions& options, const Job& job, Limits limits,
                     const std::vector<int>& processors = {});

// In the child: does the job with `work`.
void serve_parent(const std::function<Outcome(const Job&)>& work);

}  // namespace navkiln::study
