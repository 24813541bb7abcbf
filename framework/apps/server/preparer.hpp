#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "http.hpp"

namespace navkiln::server {

// Runs preparations while their requests wait on no thread. Each queue has threads of its own for
// as long as it has work, so none holds up another.
class Preparer {
 public:
  // Gets what the work threw, or null. It must return quickly.
  using Waiter = std::function<void(std::exception_ptr)>;

  // `stop` sets `cancel`, which the work should watch.
  explicit Preparer(std::atomic<bool>& cancel) : cancel_(cancel) {}
  Preparer(const Preparer&) = delete;
  Preparer& operator=(const Preparer&) = delete;

  // Waits for the work that has begun.
  ~Preparer();

  // Calls `waiter` once, on any thread.
  void add(Work work, Waiter waiter);

  // Gives `Cancelled` to all who wait, and to all who come later, whether or not the work stops.
  void stop();

  [[nodiscard]] bool is_busy() const;

 private:
  struct Job {
    Work work;
    std::vector<Waiter> waiters;
    bool has_begun = false;
  };
  struct Queue {
    std::list<Job> jobs;
    std::size_t threads = 0;
  };

  // These need `mutex_`. The first throws if no thread can be had.
  void enqueue(Work work, const Waiter& waiter);
  void work_off(const std::string& name, std::unique_lock<std::mutex>& lock);

  std::atomic<bool>& cancel_;
  mutable std::mutex mutex_;
  std::condition_variable idle_;
  std::map<std::string, Queue> queues_;  // those that have a thread
};

}  // namespace navkiln::server
