#include "scheduler.hpp"

#include <deque>
#include <mutex>

#include "parallel.hpp"

namespace navkiln {

Report for_each_tile(std::size_t count, const BakeOptions& options,
                     const std::function<void(std::size_t tile, StageContext&)>& work) {
  std::atomic<bool> cancelled = false;
  std::mutex progress_lock;
  std::size_t done = 0;
  const ParallelLoop loop(count, options.threads);
  std::deque<StageContext> contexts;
  for (int job = 0; job < loop.jobs(); ++job) contexts.emplace_back(&cancelled);
  loop.run([&](std::size_t tile, int job) {
    StageContext& context = contexts[job];
    work(tile, context);
    if (!options.progress) return;
    const std::scoped_lock lock(progress_lock);
    if (!cancelled && !options.progress(++done, count)) cancelled = true;
    context.stop_if_cancelled();
  });

  Report report;
  for (const StageContext& context : contexts) report.add(context.report());
  return report;
}

}  // namespace navkiln
