#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "parallel.hpp"

namespace navkiln {
namespace {

class TbbExecutor final : public Executor {
 public:
  [[nodiscard]] int concurrency() const override { return tbb::this_task_arena::max_concurrency(); }

  void run(int count, const std::function<void(int)>& job) override {
    const auto isolated = [&](int index) { tbb::this_task_arena::isolate([&] { job(index); }); };
    const auto run_all = [&] { tbb::parallel_for(0, count, isolated, tbb::simple_partitioner()); };
    // An arena of its own would take as long to set up as the jobs of a crowd's step take.
    if (count <= concurrency()) return tbb::this_task_arena::isolate(run_all);

    // oneTBB uses no more threads than there are cores, unless it is told to.
    const tbb::global_control more_than_cores(tbb::global_control::max_allowed_parallelism, count);
    tbb::task_arena(count).execute(run_all);
  }
};

}  // namespace

std::shared_ptr<Executor> make_default_executor() { return std::make_shared<TbbExecutor>(); }

void run_isolated(const std::function<void()>& work) { tbb::this_task_arena::isolate(work); }

}  // namespace navkiln
