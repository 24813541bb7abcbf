#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <set>

#include "levels.hpp"
#include "parallel.hpp"
#include "per_thread.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"
#include "thread_executor.hpp"

namespace navkiln::test {
namespace {

// A job system at its least: one job after another, backwards, on the caller's thread.
class SerialExecutor final : public Executor {
 public:
  [[nodiscard]] int concurrency() const override { return 3; }
  void run(int count, const std::function<void(int)>& job) override {
    counts.push_back(count);
    while (count-- > 0) job(count);
  }

  std::vector<int> counts;
};

class Executors : public testing::Test {
 protected:
  void TearDown() override { set_executor(nullptr); }
};

TEST_F(Executors, OfAGameGetTheBakesAndBatchesAndChangeNoResult) {
  const levels::Sample sample = levels::sample();
  const std::string usual = summary_of(sample.scene, {"grid.tile=32"}).hash;
  const auto own = std::make_shared<SerialExecutor>();
  set_executor(own);
  const MeshSet meshes = checked_bake(sample.scene, {"grid.tile=32"}).meshes;
  EXPECT_EQ(summarize(*meshes.mesh()).hash, usual);

  const World world(meshes);
  const std::vector<PathQuery> queries(9, {sample.start, sample.goal});
  for (const Path& path : world.find_paths(queries, {}, 2)) {
    EXPECT_EQ(path.points, world.find_path(sample.start, sample.goal).points);
  }
  EXPECT_EQ(own->counts, (std::vector{3, 2}));
}

TEST_F(Executors, DoEachTurnOnceAndGiveTheFirstFailure) {
  for (const auto& executor : {std::shared_ptr<Executor>(), {std::make_shared<ThreadExecutor>()}}) {
    set_executor(executor);
    std::vector<std::atomic<int>> turns(1000);
    ParallelLoop(turns.size(), 5).run([&](std::size_t index, int job) { turns[index] += job < 5; });
    EXPECT_EQ(std::count(turns.begin(), turns.end(), 1), 1000);

    const auto fail_from_7 = [](std::size_t index, int /*job*/) {
      if (index >= 7) throw Error(std::to_string(index));
    };
    EXPECT_EQ(error_of([&] { ParallelLoop(1000, 5).run(fail_from_7); }), "7");
  }
}

TEST(PerThread, GivesLivingThreadsTheirOwnSlotsAndLaterOnesThoseAgain) {
  PerThread<int> slots;
  std::set<const int*> values;
  for (int round = 0; round < 3; ++round) {
    std::vector<const int*> own(20);
    std::latch all_alive(std::ssize(own));
    ThreadExecutor().run(20, [&](int job) {
      if (!slots.local()) slots.local() = std::make_unique<int>();
      own[job] = slots.local().get();
      all_alive.arrive_and_wait();
    });
    values.insert(own.begin(), own.end());
    EXPECT_EQ(values.size(), 20);
  }
}

}  // namespace
}  // namespace navkiln::test
