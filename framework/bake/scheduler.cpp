#include "scheduler.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "parallel.hpp"

namespace navkiln {

Report for_each_tile(std::span<const std::size_t> costs, const BakeOptions& options,
                     const SideJob& meanwhile,
                     const std::function<void(std::size_t tile, StageContext&)>& work,
                     const kit::Pool<StageContext>* warm) {
  const std::size_t count = costs.size();
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t tile) { return costs[tile]; });

  std::atomic<bool> cancelled = false;
  std::mutex progress_lock;
  std::size_t done = 0;
  const ParallelLoop loop(count + 1, options.threads);
  const kit::Pool<StageContext> fresh;
  std::vector<kit::Pool<StageContext>::Loan> contexts;
  contexts.reserve(loop.jobs());
  for (int job = 0; job < loop.jobs(); ++job) {
    contexts.push_back(warm != nullptr
                           ? warm->lend([] { return std::make_unique<StageContext>(); })
                           : fresh.lend([&] {
                               return std::make_unique<StageContext>(&cancelled, options.cancel);
                             }));
  }
  loop.run([&](std::size_t turn, int job) {
    StageContext& context = *contexts[job];
    if (turn == 0) return meanwhile ? meanwhile(context) : void();
    work(order[turn - 1], context);
    if (!options.progress) return;
    const std::scoped_lock lock(progress_lock);
    if (!cancelled && !options.progress(++done, count)) cancelled = true;
    context.stop_if_cancelled();
  });

  Report report;
  for (const auto& context : contexts) report.add(context->report());
  return report;
}

}  // namespace navkiln
