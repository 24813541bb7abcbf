#include "scheduler.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <mutex>
#include <optional>

namespace navkiln {

Report for_each_tile(std::size_t count, const BakeOptions& options,
                     const std::function<void(std::size_t tile, StageContext&)>& work) {
  std::atomic<bool> cancelled = false;
  std::mutex progress_lock;
  std::size_t done = 0;
  tbb::enumerable_thread_specific<StageContext> contexts(&cancelled);
  const auto run_tile = [&](std::size_t tile) {
    StageContext& context = contexts.local();
    // Should a plugin use oneTBB itself, this thread must not start another tile while it waits.
    tbb::this_task_arena::isolate([&] { work(tile, context); });
    if (!options.progress) return;
    const std::scoped_lock lock(progress_lock);
    if (!cancelled && !options.progress(++done, count)) cancelled = true;
    context.stop_if_cancelled();
  };

  // oneTBB uses no more threads than there are cores, unless it is told to.
  std::optional<tbb::global_control> more_than_cores;
  if (options.threads > tbb::this_task_arena::max_concurrency()) {
    more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, options.threads);
  }
  tbb::task_arena arena(options.threads > 0 ? options.threads : tbb::task_arena::automatic);
  arena.execute(
      [&] { tbb::parallel_for(std::size_t{0}, count, run_tile, tbb::simple_partitioner()); });

  Report report;
  for (const StageContext& context : contexts) report.add(context.report());
  return report;
}

}  // namespace navkiln
