#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

namespace navkiln {

// Gives threads their turns in the order in which they joined it.
class TurnQueue {
 public:
  // A place in the queue, which may go to another thread. Its turn ends when it does.
  class Place {
   public:
    Place(Place&& other) noexcept
        : queue_(std::exchange(other.queue_, nullptr)), number_(other.number_) {}
    Place& operator=(Place&&) = delete;
    ~Place() {
      if (queue_ == nullptr) return;
      wait();
      const std::lock_guard lock(queue_->mutex_);
      ++queue_->serving_;
      queue_->moved_on_.notify_all();
    }

    void wait() const {
      std::unique_lock lock(queue_->mutex_);
      queue_->moved_on_.wait(lock, [&] { return queue_->serving_ == number_; });
    }

   private:
    friend class TurnQueue;

    Place(TurnQueue& queue, std::uint64_t number) : queue_(&queue), number_(number) {}

    TurnQueue* queue_;
    std::uint64_t number_;
  };

  [[nodiscard]] Place join() {
    const std::lock_guard lock(mutex_);
    return {*this, joined_++};
  }

 private:
  std::mutex mutex_;
  std::condition_variable moved_on_;
  std::uint64_t joined_ = 0;
  std::uint64_t serving_ = 0;
};

}  // namespace navkiln
