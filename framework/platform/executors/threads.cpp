#include "parallel.hpp"
#include "thread_executor.hpp"

namespace navkiln {

std::shared_ptr<Executor> make_default_executor() { return std::make_shared<ThreadExecutor>(); }

void run_isolated(const std::function<void()>& work) { work(); }

}  // namespace navkiln
