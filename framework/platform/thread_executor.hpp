#pragma once

#include <navkiln/executor.hpp>
#include <system_error>
#include <thread>
#include <vector>

#include "system.hpp"

namespace navkiln {

// Starts threads for each call, and works along with them.
class ThreadExecutor final : public Executor {
 public:
  [[nodiscard]] int concurrency() const override { return usable_processors(); }

  void run(int count, const std::function<void(int)>& job) override {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int index = 1; index < count; ++index) {
      try {
        threads.emplace_back([&job, index] { job(index); });
      } catch (const std::system_error&) {
        job(index);  // the system allows no more threads
      }
    }
    job(0);
  }
};

}  // namespace navkiln
