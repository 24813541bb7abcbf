#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "parts.hpp"

namespace navkiln::python {

// Python handles signals only on its main thread. So the work runs on another, without the GIL,
// while this one watches. On Ctrl-C it sets the flag, waits for the work, and raises.
void run_interruptibly(const std::function<void(const std::atomic<bool>& cancel)>& work);

template <class Work>
auto interruptibly(const Work& work) {
  std::optional<std::invoke_result_t<Work, const std::atomic<bool>&>> result;
  run_interruptibly([&](const std::atomic<bool>& cancel) { result.emplace(work(cancel)); });
  return std::move(*result);
}

// While one lives, this thread runs a stage in Python. The Ctrl-C that cancels its work is raised
// in that code too, so even a loop that never asks is stopped. It needs the GIL.
class RunningStage {
 public:
  RunningStage();
  RunningStage(const RunningStage&) = delete;
  RunningStage& operator=(const RunningStage&) = delete;
  ~RunningStage();

  static void stop_those_cancelled();
  static bool is_on_this_thread();
  static void forget_other_threads();

 private:
  const std::atomic<bool>* cancel_;
  unsigned long thread_ = PyThread_get_thread_ident();
  bool was_told_to_stop_ = false;
};

}  // namespace navkiln::python
