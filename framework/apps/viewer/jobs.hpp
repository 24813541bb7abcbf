#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "http.hpp"
#include "subject.hpp"

namespace navkiln::viewer {

// The page knows it by its text.
class JobCancelled : public server::Refusal {
 public:
  JobCancelled() : Refusal(409, "job", "cancelled") {}
};

// A bake under the name that its page gave it.
struct Progress {
  std::string name;
  std::atomic<std::size_t> done = 0;  // in tiles
  std::atomic<std::size_t> total = 0;
  std::atomic<bool> cancelled = false;
};

// The bakes that pages ask for, which take turns. Any thread may watch or cancel one.
class Jobs {
 public:
  // Null between jobs.
  [[nodiscard]] std::shared_ptr<const Progress> current() const;

  // The job need not have had its turn yet.
  void cancel(const std::string& name);

 private:
  friend class Job;

  mutable std::mutex lock_;
  std::shared_ptr<Progress> current_;
  std::deque<std::string> cancelled_;  // the latest names

  // A bake looks for a cancellation only between tiles, so the next job does not wait for that. One
  // at most is left running, which bounds the memory.
  std::jthread abandoned_;
};

// One job's turn, for as long as this lives. There must be no other.
class Job {
 public:
  Job(Jobs& jobs, const std::string& name);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  [[nodiscard]] bool is_cancelled() const { return progress_->cancelled; }

  // Gives `work(subject)`, or throws `JobCancelled`. Then `work` may outlive the call, so it has to
  // own all that it uses.
  template <class Work>
  auto run(const Subject& subject, const Work& work) {
    if (is_cancelled()) throw JobCancelled();
    std::packaged_task task([work, watched = watch(subject)] { return work(watched); });
    std::future result = task.get_future();
    std::jthread thread(std::move(task));
    while (!is_cancelled()) {
      if (result.wait_for(between_looks) == std::future_status::ready && !is_cancelled()) {
        return result.get();
      }
    }
    jobs_.abandoned_ = std::move(thread);
    throw JobCancelled();
  }

 private:
  static constexpr std::chrono::milliseconds between_looks{20};

  // The same subject, whose bakes report to this job.
  [[nodiscard]] Subject watch(Subject subject) const;

  Jobs& jobs_;
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
};

}  // namespace navkiln::viewer
