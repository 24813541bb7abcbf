#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <navkiln/executor.hpp>

namespace navkiln {

// A loop whose turns are shared among the jobs of the process's executor.
class ParallelLoop {
 public:
  // `threads` of 0 uses every core.
  ParallelLoop(std::size_t count, int threads);

  [[nodiscard]] int jobs() const { return jobs_; }

  // Calls `body(index, job)` for each index below `count`. No two calls at once have the same job.
  // If one throws, no more start, and the exception of the lowest index is thrown here.
  void run(const std::function<void(std::size_t index, int job)>& body) const;

 private:
  std::shared_ptr<Executor> executor_;
  std::size_t count_;
  int jobs_;
};

// What `ParallelLoop` takes a `threads` of 0 for.
int executor_concurrency();

std::shared_ptr<Executor> make_default_executor();

// A plugin may use the default executor's library itself. While it waits in `work`, the thread must
// not take up a task of the caller's, which could be waiting for this very work.
void run_isolated(const std::function<void()>& work);

}  // namespace navkiln
