// Runs the real program, as a user or a script does.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

// Two floors, 20 by 20 about the origin and 10 by 10 beside it, with a gap between.
constexpr const char* two_floors =
    "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n"
    "v 20 0 0\nv 20 0 10\nv 30 0 10\nv 30 0 0\nf 5 6 7 8\n";

std::string fixture(const std::string& name) {
  return (test::build_dir() / "tests/fixtures" / (name + ".so")).string();
}

struct Outcome {
  int status = 0;  // minus the signal, if one ended it
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

class Program : public testing::Test {
 protected:
  void SetUp() override {
    dir.write("town.obj", two_floors);
    const Outcome baked = run({"bake", "town.obj", "-o", "town.navkiln"});
    ASSERT_EQ(baked.status, 0) << baked.err;
  }

  [[nodiscard]] pid_t start(Words words, const char* errors = "stderr") const {
    words.insert(words.begin(), (test::build_dir() / "bin/navkiln").string());
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, dir.path().c_str());
    constexpr int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOCTTY;
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", flags, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors, flags, 0600);
    std::signal(SIGINT, SIG_DFL);  // a shell's background job would pass on that it is ignored
    std::array<char*, 1> no_environment{};
    pid_t child = 0;
    const int failure =
        posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), no_environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::runtime_error("cannot start " + words[0]);
    return child;
  }

  [[nodiscard]] Outcome finish(pid_t child) const {
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read("stdout"),
            read("stderr")};
  }

  Outcome run(const Words& words) const { return finish(start(words)); }

  Outcome path(const std::string& from, const std::string& to, const Words& more = {}) const {
    Words words{"path", "town.navkiln", "--from", from, "--to", to};
    words.insert(words.end(), more.begin(), more.end());
    return run(words);
  }

  // Bad input ends with status 2, a message with a remedy, and that message as JSON.
  void expect_refusal(Words words, const std::string& message) const {
    words.emplace_back("--json");
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_TRUE(outcome.err.starts_with("error: ")) << outcome.err;
    EXPECT_SAYS(outcome.err, "\n       ");
    EXPECT_SAYS(outcome.json().value("error", ""), message);
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    return test::read_text(dir / name);
  }

  test::ScratchDir dir;
};

TEST_F(Program, WritesOverAnExportButNeverOverTheLevel) {
  expect_refusal({"export", "town.navkiln", "-o", "town.obj"}, "was made from that file");
  EXPECT_EQ(read("town.obj"), two_floors);
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(run({"export", "town.navkiln", "-o", "mesh.obj"}).status, 0);
  }
}

TEST_F(Program, TakesOptionsBetweenTheWordsOfACommand) {
  const Outcome made = run({"plugins", "--json", "-o", "test", "new", "filters", "mine"});
  EXPECT_EQ(made.status, 0) << made.err;
  EXPECT_TRUE(fs::exists(dir / "test/CMakeLists.txt"));
}

TEST_F(Program, BakeAndInfoReportTheSameMesh) {
  const Outcome outcome = run({"bake", "--json", "-o", "b.navkiln", "--check", "town.obj"});
  const Json baked = outcome.json();
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(baked["islands"], 2);
  EXPECT_NEAR(baked["area"], 19 * 19 + 9 * 9, 30);
  EXPECT_TRUE(baked["ms"]["stages"].contains("voxelizer"));

  const Json info = run({"--json", "info", "b.navkiln", "--check"}).json();
  for (const char* key : {"polygons", "area", "islands", "hash"}) EXPECT_EQ(info[key], baked[key]);
  EXPECT_EQ(info["agents"][0]["radius"], 0.5);
  EXPECT_SAYS(run({"info", "b.navkiln"}).out, "[regions]\nuse = \"watershed\"");
}

TEST_F(Program, CheckNamesAFaultsPlaceInTheLevelsFrame) {
  const NavMesh facing_down = test::mesh_of({{{{1, 2, 3}, {5, 2, 3}, {1, 2, 7}}}});
  test::set_of(facing_down, {Frame::Up::z}).save(dir / "bad.navkiln");
  EXPECT_SAYS(run({"info", "bad.navkiln", "--check"}).err, "at (1, -3, 2)");
}

TEST_F(Program, ImportReportsItsRepairs) {
  dir.write("unity.json", R"({"vertices": [[0,0,0], [0,0,2], [2,0,0]], "indices": [0,2,1]})");
  const Json imported = run({"import", "unity.json", "-o", "a.navkiln", "--json"}).json();
  EXPECT_EQ(imported["area"], 2);
  EXPECT_EQ(imported["repairs"]["flipped_faces"]["count"], 1);
  EXPECT_EQ(imported["hash"], run({"info", "a.navkiln", "--json"}).json()["hash"]);
  EXPECT_SAYS(run({"import", "unity.json", "-o", "a.navkiln"}).out, "turned to face up: 1");
  expect_refusal({"bake", "unity.json", "-o", "a.navkiln"}, "`navkiln import`");
  expect_refusal({"import", "unity.json", "-o", "unity.json"}, "would overwrite the input");
}

TEST_F(Program, TheStoredConfigBakesTheSameMesh) {
  const Json first = run({"bake", "--set", "agent.radius=0.8", "-c", "recast-demo", "town.obj",
                          "-o", "a.navkiln", "--json"})
                         .json();
  EXPECT_EQ(first["agents"][0]["radius"], 0.8);  // --set wins, wherever it stands
  dir.write("again.toml", run({"info", "a.navkiln", "--json"}).json()["config"]);
  EXPECT_EQ(run({"bake", "town.obj", "-c", "again.toml", "-o", "b.navkiln"}).status, 0);
  EXPECT_EQ(read("a.navkiln"), read("b.navkiln"));
}

TEST_F(Program, PointsMayBeginWithAMinusOrLeaveOutTheHeightOfAFlatMap) {
  for (const char* from : {"-3,0,-4", "-3,-4", "(-3, 0, -4)"}) {
    const Json found = path(from, "0,0,0", {"--json"}).json();
    EXPECT_EQ(found["status"], "ok");
    EXPECT_NEAR(found["ground_length"], 5, 1e-9);
    EXPECT_EQ(found["points"].size(), 2);
    EXPECT_FALSE(found.contains("polygons"));
  }
  EXPECT_FALSE(path("-3,-4", "0,0", {"--json", "--polygons"}).json()["polygons"].empty());
}

TEST_F(Program, TwoCoordinatesAreOnTheGroundOfTheLevelsFrame) {
  dir.write("z.obj", "v 0 0 7\nv 10 0 7\nv 10 20 7\nv 0 20 7\nf 1 2 3 4\n");
  run({"bake", "z.obj", "--set", "input.up=z", "-o", "town.navkiln"});
  const Json goal = path("2,2", "5,15", {"--json"}).json()["points"].back();
  EXPECT_EQ(goal[1], 15);
  EXPECT_NEAR(goal[2], 7, 0.2);

  dir.write("upper.obj", "v 0 5 0\nv 0 5 9\nv 9 5 9\nv 9 5 0\nf 1 2 3 4\n");
  run({"bake", "town.obj", "upper.obj", "-o", "town.navkiln"});
  expect_refusal({"path", "town.navkiln", "--from", "1,1", "--to", "2,2"}, "not flat");
}

TEST_F(Program, NoPathGivesStatusOneAndSaysWhy) {
  const Outcome apart = path("0,0,0", "25,0,5");
  EXPECT_EQ(apart.status, 1);
  EXPECT_SAYS(apart.out, "different islands");

  const Outcome off = path("0,0,0", "-15,0,0");
  EXPECT_EQ(off.status, 1);
  EXPECT_SAYS(off.out, "off_mesh: the goal -15,0,0 is off the mesh");
  const std::size_t advice = off.out.find("--snap ") + 7;
  const std::string snap = off.out.substr(advice, off.out.find('\n', advice) - advice);
  EXPECT_EQ(path("0,0,0", "-15,0,0", {"--snap", snap}).status, 0);

  EXPECT_SAYS(path("0,900,0", "0,0,0").out, "the start 0,900,0 is off the mesh");
}

TEST_F(Program, AForbiddenAreaIsNamedAsTheCause) {
  dir.write("moat.toml",
            "[[volumes]]\narea = 'moat'\nbox = {centre = [0, 0, 0], size = [8, 2, 30]}");
  run({"bake", "town.obj", "-o", "town.navkiln", "-c", "moat.toml", "--set", "costs.moat=inf"});
  EXPECT_SAYS(path("-8,0", "8,0").out, "crosses a forbidden area");
  EXPECT_SAYS(path("-8,0", "0,0").out, "is in the area \"moat\", which is forbidden");
  EXPECT_EQ(path("-8,0", "8,0", {"--set", "costs.moat=2"}).status, 0);
}

TEST_F(Program, QueriesFailOnlyUnderRequireAll) {
  dir.write("q.csv", "0,0,0,3,0,4\n0,0,0,25,0,5\n");
  const Outcome outcome =
      run({"path", "town.navkiln", "--queries", "q.csv", "--repeat", "2", "--json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.json()["results"][0]["status"], "ok");
  EXPECT_EQ(outcome.json()["results"][1]["status"], "unreachable");
  EXPECT_GT(outcome.json()["mean_us"], 0);
  EXPECT_EQ(run({"path", "town.navkiln", "--queries", "q.csv", "--require-all"}).status, 1);
}

TEST_F(Program, EachAgentHasItsOwnMesh) {
  run({"bake", "town.obj", "-o", "town.navkiln", "--set", "agents.ogre.radius=3"});
  EXPECT_EQ(path("0,0,0", "9,0,0", {"--snap", "0,1"}).status, 0);
  EXPECT_EQ(path("0,0,0", "9,0,0", {"--snap", "0,1", "--agent", "ogre"}).status, 1);
  expect_refusal({"info", "town.navkiln", "--agent", "orge"}, "ogre");
}

TEST_F(Program, ExportsMeshesAndDrawsRoutes) {
  const Json exported = run({"export", "town.navkiln", "-o", "town.json", "--json"}).json();
  EXPECT_EQ(exported["polygons"], Json::parse(read("town.json"))["polygons"].size());
  run({"export", "town.navkiln", "-o", "plain.png"});
  EXPECT_EQ(path("0,0,0", "5,0,5", {"-o", "route.png"}).status, 0);
  EXPECT_TRUE(read("route.png").starts_with("\x89PNG"));
  EXPECT_NE(read("route.png"), read("plain.png"));
}

TEST_F(Program, ListsPluginsAndShowsASchema) {
  const Json plugin = run({"plugins", "passes/islands", "--json"}).json()["plugins"][0];
  EXPECT_TRUE(fs::exists(plugin["file"].get<std::string>()));
  EXPECT_EQ(plugin["parameters"][0]["name"], "min_area");
  EXPECT_SAYS(run({"plugins"}).out, "* watershed");
  EXPECT_SAYS(run({"plugins", "passes/islands"}).out, "[passes.islands]\nmin_area = 4");
}

TEST_F(Program, AnswersHelpAndVersion) {
  EXPECT_TRUE(run({"--version"}).out.starts_with("navkiln "));
  const Outcome help = run({"path", "--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_SAYS(help.out, "--from");
}

TEST_F(Program, RefusesWrongUsage) {
  expect_refusal({"bkae"}, "there is no command \"bkae\"");
  expect_refusal({"bake", "town.obj"}, "--output is required");
  expect_refusal({"info", "town.navkiln", "--jsno"}, "did not expect \"--jsno\"");
  expect_refusal({"bake", "town.obj", "-o", "a", "--threads", "-1"}, "--threads -1");
  expect_refusal({"path", "town.navkiln", "--from", "0,0,0"}, "--to is missing");
  expect_refusal({"path", "town.navkiln", "--from", "0,nan,0", "--to", "0,0,0"}, "not a point");
  expect_refusal({"export", "town.navkiln", "-o", "a.svg", "-o", "b.svg"}, "takes one value");
  expect_refusal({"path", "town.navkiln", "--to", "0,0", "--queries", "q"}, "does not go with");
  expect_refusal({"export", "town.navkiln", "-o", "a.doc"}, "no writer makes .doc");
}

TEST_F(Program, RefusesBadFilesAndSaysWhere) {
  dir.write("nan.obj", "v 0 0 0\nv 0 nan 9\nv 9 0 9\nf 1 2 3\n");
  dir.write("index.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nf 1 2 7\n");
  dir.write("ceiling.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nf 3 2 1\n");
  dir.write("cut.navkiln", read("town.navkiln").substr(0, 200));
  expect_refusal({"bake", "gone\xE9.obj", "-o", "a"}, "there is no such file");
  expect_refusal({"bake", "nan.obj", "-o", "a"}, "nan.obj:2");
  expect_refusal({"bake", "index.obj", "-o", "a"}, "index.obj:4");
  expect_refusal({"bake", "ceiling.obj", "-o", "a"}, "walkable");
  expect_refusal({"info", "cut.navkiln"}, "cut.navkiln");
  EXPECT_FALSE(fs::exists(dir / "a"));
}

TEST_F(Program, EveryCommandRefusesAWrongConfig) {
  const std::vector<Words> commands{{"bake", "town.obj", "-o", "a"},
                                    {"path", "town.navkiln", "--from", "0,0", "--to", "1,1"},
                                    {"export", "town.navkiln", "-o", "a.json"},
                                    {"info", "town.navkiln"},
                                    {"plugins"}};
  for (Words words : commands) {
    words.insert(words.end(), {"--set", "regions.use=watershde"});
    expect_refusal(words, "did you mean \"watershed\"?");
    words.back() = "planner.use=" + fixture("no-entry");
    expect_refusal(words, "not a navkiln plugin");
  }
}

TEST_F(Program, NeverOverwritesAnInputOrOtherWork) {
  dir.write("other.obj", two_floors);
  fs::create_symlink("town.obj", dir / "link.navkiln");
  expect_refusal({"bake", "town.obj", "-o", "link.navkiln"}, "would overwrite the input");
  expect_refusal({"bake", "town.obj", "-o", "other.obj"}, "it exists, and is no mesh");
  expect_refusal({"bake", "gone.obj", "-o", "gone/a.navkiln"}, "there is no folder gone");
  EXPECT_EQ(read("town.obj"), two_floors);
  EXPECT_EQ(read("other.obj"), two_floors);
}

TEST_F(Program, APluginThatThrowsOrCrashesGivesStatusThree) {
  for (const std::string fault : {"throw", "crash"}) {
    const Outcome outcome =
        run({"bake", "town.obj", "-o", "a", "--json", "--set", "filters.use=" + fixture("fixture"),
             "--set", "filters.fixture.fault=" + fault});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_SAYS(outcome.json().value("error", ""), "plugin");
  }
}

TEST_F(Program, AnInterruptedBakeLeavesTheOldFileWhole) {
  const std::string old = read("town.navkiln");
  ASSERT_EQ(mkfifo((dir / "slow.obj").c_str(), 0600), 0);
  const pid_t child = start({"bake", "slow.obj", "-o", "town.navkiln"});
  const int level = open((dir / "slow.obj").c_str(), O_WRONLY);  // waits until the bake reads it
  kill(child, SIGINT);
  close(level);
  EXPECT_EQ(finish(child).status, -SIGINT);
  EXPECT_EQ(read("town.navkiln"), old);
}

TEST_F(Program, AddsHalfOfAMapsOwnCellWhicheverAxisIsUp) {
  dir.write("a.pgm", "P2 3 2 1  1 1 1  1 1 1");
  dir.write(
      "a.yaml",
      "{image: a.pgm, resolution: 2, origin: [0, 0, 0], occupied_thresh: 0.6, free_thresh: 0.2}");
  dir.write("a.scen", "version 1\n0 a.map 3 2 0 0 2 1 2.4\n");
  for (const auto& [level, points] : {std::pair{"a.pgm", "[[0.5,0,0.5], [2.5,0,1.5]]"},
                                      std::pair{"a.yaml", "[[1,1,0], [3,2,0]]"}}) {
    ASSERT_EQ(
        run({"bake", level, "-c", "exact-2d", "--set", "grid.cell=0.25", "-o", "a.navkiln"}).status,
        0);
    const Json many =
        run({"path", "a.navkiln", "--queries", "a.scen", "--cell-centres", "--json"}).json();
    EXPECT_EQ(many["results"][0]["points"], Json::parse(points));
    const Json one =
        run({"path", "a.navkiln", "--from", "0,0", "--to", "2,1", "--cell-centres", "--json"})
            .json();
    EXPECT_EQ(one["points"], Json::parse(points));
  }
}

TEST_F(Program, AppliesEditsToPathsExportsAndInfo) {
  dir.write("edits.json", R"([{"add": "wall", "box": {"centre": [0, 1, 0], "size": [1, 2, 30]}},
      {"add": "zip", "link": {"from": [5, 0, 5], "to": [25, 0, 5], "both_ways": false}}])");
  const Words edited{"--edits", "edits.json", "--json"};
  EXPECT_EQ(path("-5,0,0", "5,0,0", edited).json()["status"], "unreachable");
  EXPECT_EQ(path("5,0,0", "25,0,8", edited).json()["links"].size(), 1);
  EXPECT_EQ(path("25,0,8", "5,0,0", edited).status, 1);

  const Json info = run({"info", "town.navkiln", "--edits", "edits.json", "--json"}).json();
  EXPECT_EQ(info["islands"], 3);
  ASSERT_EQ(run({"export", "town.navkiln", "--edits", "edits.json", "-o", "b.navkiln"}).status, 0);
  EXPECT_EQ(run({"info", "b.navkiln", "--json"}).json()["hash"], info["hash"]);

  dir.write("bad.json", R"([{"remove": "ghost"}])");
  expect_refusal({"info", "town.navkiln", "--edits", "bad.json"}, "ghost");
}

TEST_F(Program, GivesAPartialPathOrStopsAtABudgetOnRequest) {
  const Json partial = path("0,0,5", "25,0,5", {"--partial", "--json"}).json();
  EXPECT_EQ(partial["status"], "partial");
  EXPECT_NEAR(partial["points"].back()[0].get<double>(), 9.5, 0.3);
  const Words tight{"--set", "planner.use=grid", "--budget", "3", "--json"};
  EXPECT_EQ(path("-8,0,-8", "8,0,8", tight).json()["status"], "over_budget");
}

TEST_F(Program, TakesPreparedDataOnlyForItsOwnMesh) {
  const std::string planner = "planner.use=hub-labels";
  ASSERT_EQ(run({"export", "town.navkiln", "-o", "town.prepared", "--set", planner}).status, 0);
  const Words prepared{"--prepared", "town.prepared", "--set", planner};
  EXPECT_EQ(path("-8,0,-8", "8,0,8", prepared).status, 0);
  ASSERT_EQ(run({"bake", "town.obj", "-o", "town.navkiln", "--set", "agent.radius=1"}).status, 0);
  EXPECT_EQ(path("-8,0,-8", "8,0,8", prepared).status, 2);
}

TEST_F(Program, ShowsProgressOnATerminal) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "there are no pseudo-terminals";
  const pid_t child = start({"bake", "town.obj", "-o", "a.navkiln"}, ptsname(terminal));
  std::string shown;
  std::array<char, 256> buffer{};
  for (ssize_t count = 0; (count = ::read(terminal, buffer.data(), buffer.size())) > 0;) {
    shown.append(buffer.data(), count);
  }
  close(terminal);
  EXPECT_EQ(finish(child).status, 0);
  EXPECT_SAYS(shown, "100%");
}

}  // namespace
}  // namespace navkiln
