#include "parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

namespace navkiln {
namespace {

std::mutex executor_mutex;
std::shared_ptr<Executor> given_executor;

std::shared_ptr<Executor> current_executor() {
  const std::lock_guard lock(executor_mutex);
  return given_executor ? given_executor : make_default_executor();
}

}  // namespace

void set_executor(std::shared_ptr<Executor> executor) {
  const std::lock_guard lock(executor_mutex);
  given_executor.swap(executor);
}

int executor_concurrency() { return std::max(current_executor()->concurrency(), 1); }

ParallelLoop::ParallelLoop(std::size_t count, int threads)
    : executor_(current_executor()),
      count_(count),
      jobs_(static_cast<int>(std::min<std::size_t>(
          count, std::max(threads > 0 ? threads : executor_->concurrency(), 1)))) {}

void ParallelLoop::run(const std::function<void(std::size_t, int)>& body) const {
  if (jobs_ == 0) return;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t failed_index = count_;
  std::exception_ptr failure;
  const auto take_turns = [&](int job) {
    // Relaxed, so that taking an index hides no race from ThreadSanitizer.
    for (std::size_t index = 0; (index = next.fetch_add(1, std::memory_order_relaxed)) < count_;) {
      try {
        body(index, job);
      } catch (...) {
        next = count_;
        const std::lock_guard lock(mutex);
        if (index < failed_index)
          std::tie(failed_index, failure) = std::pair(index, std::current_exception());
      }
    }
  };
  // A loop of one job may lie within another's job, where waiting for a game's pool could deadlock.
  if (jobs_ == 1) {
    take_turns(0);
  } else {
    executor_->run(jobs_, take_turns);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace navkiln
