#pragma once

#include <chrono>

namespace navkiln::bench {

class Stopwatch {
 public:
  // The time since the last lap, or since it was made.
  double lap_ms() {
    const Clock::time_point before = last_;
    last_ = Clock::now();
    return std::chrono::duration<double, std::milli>(last_ - before).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_ = Clock::now();
};

}  // namespace navkiln::bench
