#pragma once

#include <exception>
#include <navkiln/executor.hpp>
#include <thread>
#include <vector>

#include "system.hpp"

namespace navkiln {

// Starts threads for each call, and works along with them.
class ThreadExecutor final : public Executor {
 public:
  [[nodiscard]] int concurrency() const override { return usable_processors(); }

  void run(int count, const std::function<void(int)>& job) override {
    std::vector<std::thread> threads;
    threads.reserve(count);
    for (int index = 1; index < count; ++index) {
      try {
        threads.emplace_back([&job, index] { job(index); });
      } catch (const std::exception&) {
        job(index);  // the system allows no more threads
      }
    }
    job(0);
    for (std::thread& thread : threads) thread.join();
  }
};

}  // namespace navkiln
