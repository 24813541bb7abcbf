#include <gtest/gtest.h>
#include <pthread.h>

#include <csignal>
#include <navkiln/bake.hpp>

#include "stage_context.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

class Worker : public testing::Test {
 protected:
  std::string run(const std::string& script, std::string_view input = {}) {
    const std::filesystem::path program = dir.write("worker", "#!/bin/sh\n" + script + "\n");
    permissions(program, std::filesystem::perms::owner_all);
    return context.run_worker({program, input, 1, std::uint64_t{1} << 30}).bytes;
  }

  ScratchDir dir;
  std::atomic<bool> cancelled = false;
  StageContext context{&cancelled};
  const std::string much = std::string(8 << 20, 'x');
};

TEST_F(Worker, MayAnswerWhileItIsStillReading) { EXPECT_TRUE(run("exec cat", much) == much); }

TEST_F(Worker, ThatEndsWithoutReadingDoesNotEndTheHost) {
  EXPECT_EQ(run("kill -SEGV $$", much), "");
}

TEST_F(Worker, IsEndedAtItsLimitOfTime) { EXPECT_EQ(run("printf a; while :; do :; done"), "a"); }

TEST_F(Worker, IsEndedByCancelling) {
  cancelled = true;
  EXPECT_THROW(run("exec sleep 1000"), Cancelled);
}

TEST_F(Worker, ServesAHostThatIgnoresItsChildren) {
  std::signal(SIGCHLD, SIG_IGN);
  EXPECT_EQ(run("exec cat", "a"), "a");
  std::signal(SIGCHLD, SIG_DFL);
}

TEST_F(Worker, ThatIsMissingIsNamed) {
  EXPECT_SAYS(error_of([&] { context.run_worker({"gone"}); }),
              "workers/gone: cannot start the worker");
}

#ifdef NAVKILN_HAS_ASSIMP
TEST_F(Worker, ReadsForAssimpWithNoForkOfTheHost) {
  static int forks = 0;
  pthread_atfork([] { ++forks; }, nullptr, nullptr);
  EXPECT_FALSE(read_scene({source_dir() / "tests/faults/formats/s_upper.stl"}).triangles.empty());
  EXPECT_EQ(forks, 0);
  EXPECT_EQ(read_text("/proc/self/maps").find("libassimp"), std::string::npos);
}
#endif

}  // namespace
}  // namespace navkiln::test
