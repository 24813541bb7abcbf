#include "parallel.hpp"

#ifdef NAVKILN_HAS_TBB
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <optional>
#else
#include "thread_executor.hpp"
#endif

namespace navkiln {

#ifdef NAVKILN_HAS_TBB
namespace {

class TbbExecutor final : public Executor {
 public:
  [[nodiscard]] int concurrency() const override { return tbb::this_task_arena::max_concurrency(); }

  void run(int count, const std::function<void(int)>& job) override {
    // oneTBB uses no more threads than there are cores, unless it is told to.
    std::optional<tbb::global_control> more_than_cores;
    if (count > concurrency())
      more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, count);
    const auto isolated = [&](int index) { tbb::this_task_arena::isolate([&] { job(index); }); };
    tbb::task_arena(count).execute(
        [&] { tbb::parallel_for(0, count, isolated, tbb::simple_partitioner()); });
  }
};

}  // namespace

std::shared_ptr<Executor> make_default_executor() { return std::make_shared<TbbExecutor>(); }

void run_isolated(const std::function<void()>& work) { tbb::this_task_arena::isolate(work); }
#else
std::shared_ptr<Executor> make_default_executor() { return std::make_shared<ThreadExecutor>(); }

void run_isolated(const std::function<void()>& work) { work(); }
#endif

}  // namespace navkiln
