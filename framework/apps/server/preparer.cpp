#include "preparer.hpp"

#include <algorithm>
#include <iterator>
#include <system_error>
#include <thread>

namespace navkiln::server {
namespace {

std::exception_ptr failure_of(const std::function<void()>& run) try {
  run();
  return nullptr;
} catch (...) {
  return std::current_exception();
}

}  // namespace

Preparer::~Preparer() {
  stop();
  std::unique_lock lock(mutex_);
  idle_.wait(lock, [&] { return queues_.empty(); });
}

void Preparer::add(Work work, Waiter waiter) {
  const std::exception_ptr failure = failure_of([&] {
    const std::lock_guard lock(mutex_);
    if (cancel_) throw Cancelled();
    enqueue(std::move(work), waiter);
  });
  if (failure) waiter(failure);
}

void Preparer::enqueue(Work work, const Waiter& waiter) {
  Queue& queue = queues_[work.queue];
  for (Job& job : queue.jobs) {
    if (work.subject == nullptr || job.work.subject != work.subject) continue;
    return job.waiters.push_back(waiter);
  }
  if (queue.threads < std::min(work.threads, queue.jobs.size() + 1)) {
    try {
      std::thread([this, name = work.queue] {
        std::unique_lock lock(mutex_);
        work_off(name, lock);
      }).detach();
      ++queue.threads;
    } catch (const std::system_error& fault) {
      if (queue.threads == 0) {
        queues_.erase(work.queue);
        throw std::system_error(fault.code(), "there is no thread for a preparation");
      }
    }
  }
  queue.jobs.push_back({std::move(work), {waiter}});
}

void Preparer::work_off(const std::string& name, std::unique_lock<std::mutex>& lock) {
  Queue& queue = queues_.at(name);
  const auto next = [&] { return std::ranges::find(queue.jobs, false, &Job::has_begun); };
  for (auto job = next(); job != queue.jobs.end(); job = next()) {
    job->has_begun = true;
    std::function<void()> run = std::exchange(job->work.run, nullptr);
    lock.unlock();
    const std::exception_ptr failure = cancel_ ? nullptr : failure_of(run);
    run = nullptr;  // which may free a whole version, so not under the lock
    lock.lock();
    for (const Waiter& waiter : job->waiters) waiter(failure);
    queue.jobs.erase(job);
  }
  if (--queue.threads == 0) queues_.erase(name);
  idle_.notify_all();
}

void Preparer::stop() {
  const std::lock_guard lock(mutex_);
  cancel_ = true;
  const std::exception_ptr cancelled = std::make_exception_ptr(Cancelled());
  for (auto& [name, queue] : queues_) {
    for (Job& job : queue.jobs) {
      for (const Waiter& waiter : std::exchange(job.waiters, {})) waiter(cancelled);
    }
  }
}

bool Preparer::is_busy() const {
  const std::lock_guard lock(mutex_);
  return !queues_.empty();
}

}  // namespace navkiln::server
