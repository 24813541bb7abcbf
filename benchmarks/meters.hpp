#pragma once

#include <malloc.h>

#include <ctime>

namespace navkiln::bench {

// Other programs disturb it less than they do the clock.
inline double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

inline double heap_megabytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

}  // namespace navkiln::bench
