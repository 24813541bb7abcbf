#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace navkiln::kit {

// Lends objects that are dear to make, to any thread. It must outlive its loans.
template <class T>
class Pool {
 public:
  struct GiveBack {
    const Pool* pool = nullptr;

    void operator()(T* object) const {
      const std::lock_guard lock(pool->mutex_);
      pool->idle_.emplace_back(object);
    }
  };
  using Loan = std::unique_ptr<T, GiveBack>;

  // `make` gives a new one, if none is idle.
  template <class Make>
  Loan lend(const Make& make) const {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      idle_.reserve(++made_);  // so that giving back cannot fail
      idle_.push_back(make());
    }
    Loan loan(idle_.back().release(), {this});
    idle_.pop_back();
    return loan;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<T>> idle_;
  mutable std::size_t made_ = 0;
};

}  // namespace navkiln::kit
