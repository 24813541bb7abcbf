#include "boundary.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

namespace {

class GameExecutor final : public Executor {
 public:
  explicit GameExecutor(const NavkilnExecutor& given) : given_(given) {
    need(given.run, "executor.run");
    if (given.concurrency < 1) {
      throw Error("the executor's concurrency is " + std::to_string(given.concurrency),
                  "give the number of jobs that it can run at once");
    }
  }

  [[nodiscard]] int concurrency() const override { return given_.concurrency; }

  void run(int count, const std::function<void(int)>& job) override {
    auto work = std::cref(job);
    const auto call = [](void* it, int32_t index) { (*static_cast<decltype(work)*>(it))(index); };
    given_.run(given_.user, count, call, &work);
  }

 private:
  NavkilnExecutor given_;
};

}  // namespace

NavkilnStatus navkiln_set_executor(const NavkilnExecutor* executor) {
  return guarded([&] {
    set_executor(executor != nullptr ? std::make_shared<GameExecutor>(*executor) : nullptr);
  });
}
