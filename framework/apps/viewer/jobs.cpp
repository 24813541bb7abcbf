#include "jobs.hpp"

#include <algorithm>

namespace navkiln::viewer {

std::shared_ptr<const Progress> Jobs::current() const {
  const std::scoped_lock lock(lock_);
  return current_;
}

void Jobs::cancel(const std::string& name) {
  constexpr std::size_t most_remembered = 256;
  const std::scoped_lock lock(lock_);
  if (current_ && current_->name == name) current_->cancelled = true;
  cancelled_.push_back(name);
  if (cancelled_.size() > most_remembered) cancelled_.pop_front();
}

Job::Job(Jobs& jobs, const std::string& name) : jobs_(jobs) {
  const std::scoped_lock lock(jobs_.lock_);
  progress_->name = name;
  progress_->cancelled = std::ranges::count(jobs_.cancelled_, name) > 0;
  jobs_.current_ = progress_;
}

Job::~Job() {
  const std::scoped_lock lock(jobs_.lock_);
  jobs_.current_.reset();
}

Subject Job::watch(Subject subject) const {
  subject.options.progress = [progress = progress_](std::size_t done, std::size_t total) {
    progress->total = total;
    progress->done = done;
    return !progress->cancelled;
  };
  return subject;
}

}  // namespace navkiln::viewer
