#include <gtest/gtest.h>
#include <navkiln/navkiln.h>

#include <fstream>
#include <mutex>
#include <navkiln/plugins.hpp>
#include <navkiln/stages/smoother.hpp>
#include <set>
#include <thread>

#include "golden_runs.hpp"
#include "support/errors.hpp"

namespace navkiln::test {
namespace {

constexpr Vec3 yard{38, 0, 36};
constexpr Vec3 tower{41, 13.4, 15};

// Notes the threads on which it runs.
class Witness final : public Smoother {
 public:
  static inline std::mutex mutex;
  static inline std::set<std::thread::id> threads;

  static PluginInfo describe() { return {.name = "witness"}; }

  Array<MeshPoint> smooth(const SmoothRequest& request, Context& /*context*/) const override {
    const std::scoped_lock lock(mutex);
    threads.insert(std::this_thread::get_id());
    std::this_thread::sleep_for(std::chrono::milliseconds(2));  // so that each thread gets a turn
    return {request.from, request.to};
  }
};

TEST(Runtime, HasTheDefaultPluginsAndNamesThemForAnother) {
  std::string names;
  for (const InstalledPlugin& plugin : list_plugins().plugins) names += plugin.info.name + " ";
  EXPECT_EQ(names, "ear-clipping longest-edge astar shortcut corridor orca ");
  EXPECT_SAYS(error_of([] { sample_world(Config().set("planner.use=polyanya")); }),
              "this build of navkiln has astar linked in");
  EXPECT_SAYS(error_of([] { sample_world(Config().set("planner.use=mine/planner.so")); }),
              "only the plugins that are linked into it");
}

TEST(Runtime, RefusesAnEditOfGeometryAndStaysAsItWas) {
  World world(MeshSet::load(source_dir() / "tests/compatibility/v2/level.navkiln"));
  ASSERT_TRUE(world.takes_geometry());
  const shape::Geometry plank{{{0, 0, 0}, {0, 0, 2}, {8, 0, 2}}, {{0, 1, 2}}};
  EXPECT_SAYS(error_of([&] { world.add("plank", plank); }), "which the runtime cannot do");
  EXPECT_EQ(world.version(), 0U);

  world.add("crate", shape::Box{.centre = {2, 1, 2}, .size = {1, 2, 1}});
  world.remove("crate");
  EXPECT_EQ(world.version(), 2U);
  EXPECT_SAYS(error_of([&] { world.remove("crate"); }), "crate");
}

TEST(Runtime, TakesAPluginOfTheGamesAndStartsNoThread) {
  const World world = sample_world(Config().add_plugin<Witness>().set("smoother.use=witness"));
  const std::vector<PathQuery> queries(50, {yard, yard + Vec3{0.2, 0, 0}});
  EXPECT_EQ(world.find_paths(queries).size(), 50U);
  EXPECT_EQ(world.find_paths(queries, {}, 2).size(), 50U);
  EXPECT_EQ(Witness::threads, std::set{std::this_thread::get_id()});
}

struct Jobs {
  int runs = 0;
  int jobs = 0;
};

TEST(Runtime, RunsParallelWorkOnTheGamesExecutor) {
  Jobs counted;
  const NavkilnExecutor executor{
      &counted,
      [](void* user, int32_t count, void (*job)(void*, int32_t), void* work) {
        ++static_cast<Jobs*>(user)->runs;
        static_cast<Jobs*>(user)->jobs += count;
        for (int32_t index = 0; index < count; ++index) job(work, index);
      },
      3};
  ASSERT_EQ(navkiln_set_executor(&executor), NAVKILN_OK);
  const std::vector<Path> paths =
      sample_world().find_paths(std::vector<PathQuery>(9, {yard, tower}));
  ASSERT_EQ(navkiln_set_executor(nullptr), NAVKILN_OK);
  EXPECT_EQ(counted.runs, 1);
  EXPECT_EQ(counted.jobs, 3);
  EXPECT_EQ(paths.back().points, sample_world().find_path(yard, tower).points);

  const NavkilnExecutor idle{.run = executor.run, .concurrency = 0};
  EXPECT_EQ(navkiln_set_executor(&idle), NAVKILN_BAD_INPUT);
}

// Each thread has scratch memory and a message, which end with it.
TEST(Runtime, OutlivesThreadsThatQueriedAndEdited) {
  World world = sample_world();
  for (int round = 0; round < 20; ++round) {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int i = 0; i < 4; ++i) {
      threads.emplace_back([&, i] {
        world.add(std::to_string(i), shape::Cylinder{{20.0 + 2 * i, 0, 30.0 + round % 3}, 0.3, 1});
        EXPECT_TRUE(world.find_path(yard, tower));
        EXPECT_TRUE(world.raycast(yard, tower));
        EXPECT_EQ(navkiln_load(nullptr, nullptr), NAVKILN_BAD_INPUT);
      });
    }
  }
  EXPECT_EQ(world.version(), 80U);
}

TEST(Runtime, SavesAndOpensFilesWhoseNamesAreNotAscii) {
  const ScratchDir dir;
  const std::filesystem::path file = dir.path() / u8"городок 町 🏰.navkiln";
  const std::u8string utf8 = file.u8string();
  const std::string name(utf8.begin(), utf8.end());
  NavkilnMeshes* meshes = nullptr;
  EXPECT_EQ(navkiln_load(name.c_str(), &meshes), NAVKILN_BAD_INPUT);
  EXPECT_SAYS(navkiln_message(), "町 🏰.navkiln: cannot read the mesh: there is no such file");

  const std::string bytes = read_text(sample_file());
  ASSERT_EQ(navkiln_load_bytes(bytes.data(), bytes.size(), &meshes), NAVKILN_OK);
  std::ofstream(file) << "an earlier file";
  EXPECT_EQ(navkiln_save(meshes, name.c_str()), NAVKILN_OK) << navkiln_message();
  navkiln_meshes_free(meshes);
  EXPECT_EQ(summarize(*MeshSet::load(file).mesh()).hash, "d71529ef895a2505");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 1);

  std::ofstream(std::filesystem::path(file) += ".toml") << "crowd.rate = 7";
  EXPECT_EQ(Crowd(sample_world(), Config().load(name + ".toml")).rate(), 7);
}

}  // namespace
}  // namespace navkiln::test
