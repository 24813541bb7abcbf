// The runtime's, which starts no thread.
#include "parallel.hpp"

namespace navkiln {
namespace {

class CallingThread final : public Executor {
 public:
  [[nodiscard]] int concurrency() const override { return 1; }

  void run(int count, const std::function<void(int)>& job) override {
    for (int index = 0; index < count; ++index) job(index);
  }
};

}  // namespace

std::shared_ptr<Executor> make_default_executor() { return std::make_shared<CallingThread>(); }

void run_isolated(const std::function<void()>& work) { work(); }

}  // namespace navkiln
