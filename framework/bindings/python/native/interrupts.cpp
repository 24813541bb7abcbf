#include "interrupts.hpp"

#include <future>
#include <utility>
#include <vector>

#include "conversions.hpp"
#include "parallel.hpp"
#include "thread_executor.hpp"

namespace navkiln::python {
namespace {

constexpr std::chrono::milliseconds between_looks{20};

std::vector<RunningStage*> running;  // guarded by the GIL

// That of the interruptible work which this thread does now.
thread_local const std::atomic<bool>* current_cancel = nullptr;

std::atomic<bool> is_forked = false;

// Hands the caller's flag on to its jobs.
class InterruptibleExecutor final : public Executor {
 public:
  [[nodiscard]] int concurrency() const override { return inner().concurrency(); }

  void run(int count, const std::function<void(int)>& job) override {
    inner().run(count, [&job, cancel = current_cancel](int index) {
      const std::atomic<bool>* before = std::exchange(current_cancel, cancel);
      job(index);
      current_cancel = before;
    });
  }

 private:
  // `multiprocessing` forks, and the child lacks the threads that a pool counts on.
  [[nodiscard]] Executor& inner() const { return is_forked ? *fresh_threads_ : *pool_; }

  std::shared_ptr<Executor> pool_ = make_default_executor();
  std::shared_ptr<Executor> fresh_threads_ = std::make_shared<ThreadExecutor>();
};

}  // namespace

void bind_interrupts() {
  set_executor(std::make_shared<InterruptibleExecutor>());
  py::module_::import("os").attr("register_at_fork")("after_in_child"_a = py::cpp_function([] {
                                                       is_forked = true;
                                                       RunningStage::forget_other_threads();
                                                     }));
}

void run_interruptibly(const std::function<void(const std::atomic<bool>&)>& work) {
  const InLibrary inside;
  std::atomic<bool> cancel = false;
  std::future<void> done = std::async(std::launch::async, [&] {
    current_cancel = &cancel;
    work(cancel);
  });
  const auto is_done_soon = [&] {
    const py::gil_scoped_release released;
    return done.wait_for(between_looks) == std::future_status::ready;
  };
  std::exception_ptr interrupt;
  while (!is_done_soon()) {
    try {
      if (!cancel) raise_if_interrupted();
    } catch (const py::error_already_set&) {
      interrupt = std::current_exception();
      cancel = true;
    }
    if (cancel) RunningStage::stop_those_cancelled();
  }
  try {
    // The thread may need the GIL as it ends, to let go of a planner in Python.
    const py::gil_scoped_release released;
    done.get();
  } catch (...) {
    if (!interrupt) throw;
  }
  if (interrupt) std::rethrow_exception(interrupt);
}

RunningStage::RunningStage() : cancel_(current_cancel) { running.push_back(this); }

RunningStage::~RunningStage() {
  std::erase(running, this);
  if (was_told_to_stop_) PyThreadState_SetAsyncExc(thread_, nullptr);
}

// Again at each look, since a stage may catch it.
void RunningStage::stop_those_cancelled() {
  for (RunningStage* stage : running) {
    if (!is_exit_waiting() && (stage->cancel_ == nullptr || !*stage->cancel_)) continue;
    PyThreadState_SetAsyncExc(stage->thread_,
                              is_exit_waiting() ? PyExc_SystemExit : PyExc_KeyboardInterrupt);
    stage->was_told_to_stop_ = true;
  }
}

bool RunningStage::is_on_this_thread() {
  return std::ranges::count(running, PyThread_get_thread_ident(), &RunningStage::thread_) > 0;
}

void RunningStage::forget_other_threads() {
  std::erase_if(running, [](const RunningStage* stage) {
    return stage->thread_ != PyThread_get_thread_ident();
  });
}

}  // namespace navkiln::python
