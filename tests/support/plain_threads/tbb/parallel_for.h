// Stands in for oneTBB's header under `./dev tsan`. ThreadSanitizer cannot see how the installed
// oneTBB hands work over, and silencing that would also hide every race inside the work.
#pragma once

#include <tbb/partitioner.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <future>
#include <vector>

namespace tbb {

template <class Index, class Body, class... Partitioner>
void parallel_for(Index first, Index last, const Body& body, const Partitioner&... /*unused*/) {
  std::atomic<Index> next = first;
  const auto work = [&] {
    // Relaxed, so that taking an index orders nothing.
    for (Index i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < last;) body(i);
  };
  std::vector<std::future<void>> others(this_task_arena::max_concurrency() - 1);
  for (auto& other : others) other = std::async(std::launch::async, work);
  work();
  for (auto& other : others) other.get();
}

}  // namespace tbb
