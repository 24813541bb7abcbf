#pragma once

#include <chrono>

namespace navkiln::study {

template <class Work>
double milliseconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

// One repeat of a timing. Quick work is done several times, so that the caller can take the median
// and lose the passes that the system interrupted.
template <class Work>
void repeat_briefly(Work work) {
  constexpr double enough_ms = 100;
  constexpr int most_passes = 9;
  double spent = 0;
  for (int pass = 0; pass < most_passes && spent < enough_ms; ++pass)
    spent += milliseconds_of(work);
}

}  // namespace navkiln::study
