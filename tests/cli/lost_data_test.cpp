// No output replaces a file that a mesh was made from.
#include <gtest/gtest.h>

#include <filesystem>

#include "support/errors.hpp"
#include "support/shell.hpp"

namespace navkiln::test {
namespace {

constexpr const char* floor_obj = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n";
constexpr const char* crate = R"([{"add": "a", "box": {"centre": [4,0,4], "size": [1,2,1]}}])";

class LostData : public Shell {
 protected:
  void SetUp() override {
    std::filesystem::create_directories(dir / "project/art");
    dir.write("project/art/level.obj", floor_obj);
    must("cd project; navkiln bake art/level.obj -o level.navkiln");
  }

  void must(const std::string& script) { ASSERT_EQ(run(script), 0) << script << "\n" << output; }

  void expect_kept(const std::string& file, const std::string& command) {
    const std::string before = read_text(dir / file);
    ASSERT_FALSE(before.empty()) << file;
    EXPECT_EQ(run(command), 2) << command << "\n" << output;
    EXPECT_SAYS(output, "choose a");
    EXPECT_EQ(read_text(dir / file), before) << command;
  }

  // Its image is an export, so that only its place tells it from one.
  void write_ros_map() {
    must("navkiln export project/level.navkiln -o map.png --set writer.png.size=64");
    dir.write("map.yaml",
              "image: map.png\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\n"
              "occupied_thresh: 0.65\nfree_thresh: 0.25\n");
  }
};

TEST_F(LostData, ALevelThatWasEditedIsKeptByAnySpelling) {
  must(
      "echo '# edited' >>project/art/level.obj; ln -s project/art/level.obj a.obj\n"
      "ln -s project/art linked");
  for (const std::string name : {"project/art/level.obj", "./project/art/../art/level.obj", "a.obj",
                                 "linked/level.obj", "\"$PWD/project/art/level.obj\""}) {
    expect_kept("project/art/level.obj", "navkiln export project/level.navkiln -o " + name);
    expect_kept("project/art/level.obj",
                "navkiln path project/level.navkiln --from 2,2 --to 5,5 -o " + name);
  }
}

TEST_F(LostData, ALevelIsKeptWhereverItOrItsMeshHasGone) {
  must("echo '# edited' >>project/art/level.obj; mv project moved; cp moved/level.navkiln .");
  for (const std::string mesh : {"moved/level.navkiln", "level.navkiln"}) {
    expect_kept("moved/art/level.obj", "navkiln export " + mesh + " -o moved/art/level.obj");
  }
}

TEST_F(LostData, ALevelThatWasRenamedIsKept) {
  must("mv project/art/level.obj other.obj");
  expect_kept("other.obj", "navkiln export project/level.navkiln -o other.obj");
}

TEST_F(LostData, AMeshTellsNoFolderAndIsTheSameFromAnywhere) {
  must("cp project/art/level.obj .; navkiln bake \"$PWD/level.obj\" -o again.navkiln");
  EXPECT_EQ(read_text(dir / "again.navkiln"), read_text(dir / "project/level.navkiln"));
  EXPECT_EQ(read_text(dir / "again.navkiln").find("level.obj"), std::string::npos);
}

// This holds each writer to the mark by which its files are known.
TEST_F(LostData, AnEarlierExportIsReplacedThoughItHasTheNameOfASource) {
  dir.write("crate.json", crate);
  for (const std::string name : {"a.obj", "a.json", "a.glb", "a.bin", "a.mesh", "a.png"}) {
    dir.write("project/" + name, "agent.radius = 0.4\n");
    must("navkiln bake project/art/level.obj -o a.navkiln -c project/" + name);
    must("navkiln export a.navkiln -o " + name);
    const std::string first = read_text(dir / name);
    must("navkiln export a.navkiln --edits crate.json -o " + name);
    EXPECT_NE(read_text(dir / name), first);
    must("echo '# edited' >>project/" + name);
    expect_kept("project/" + name, "navkiln export a.navkiln -o project/" + name);
  }
}

TEST_F(LostData, AnExportThatWasImportedIsASource) {
  dir.write("crate.json", crate);
  must(
      "cd project; navkiln export level.navkiln -o art/nav.obj\n"
      "navkiln import art/nav.obj -o nav.navkiln\n"
      "navkiln export nav.navkiln -o nav.obj\n"
      "navkiln export nav.navkiln -o nav.obj --edits ../crate.json\n"
      "cd ..; mv project moved; navkiln export moved/nav.navkiln -o moved/nav.obj\n"
      "cp moved/nav.navkiln .; mkdir art; echo '# other' | cat moved/nav.obj - >art/nav.obj\n"
      "echo '# edited' >>moved/art/nav.obj");
  for (const std::string mesh : {"moved/nav.navkiln", "nav.navkiln"}) {
    expect_kept("moved/art/nav.obj", "navkiln export " + mesh + " -o moved/art/nav.obj");
  }
}

TEST_F(LostData, TheImageOfARosMapIsKept) {
  write_ros_map();
  must("navkiln bake map.yaml -o map.navkiln");
  expect_kept("map.png", "navkiln export map.navkiln -o map.png");
  must("echo edited >>map.png");
  expect_kept("map.png", "navkiln export map.navkiln -o map.png");
}

TEST_F(LostData, ADumpSparesAPictureThatIsTheLevel) {
  write_ros_map();
  must("mkdir steps; cp map.png steps/default-01-map.png");
  expect_kept("steps/default-01-map.png",
              "navkiln bake steps/default-01-map.png -o a.navkiln --dump steps");
}

TEST_F(LostData, ConfigsAndEditsAreKept) {
  dir.write("a.toml", "agent.radius = 0.4\n");
  dir.write("crate.json", crate);
  must("navkiln bake project/art/level.obj -c a.toml -o a.navkiln");
  expect_kept("a.toml", "navkiln export a.navkiln --set writer.use=json -o a.toml");
  expect_kept("crate.json", "navkiln export a.navkiln -o crate.json");
  must("navkiln export a.navkiln --edits crate.json -o b.navkiln; echo half done >>crate.json");
  expect_kept("crate.json", "navkiln export b.navkiln -o crate.json");
}

TEST_F(LostData, AReportSparesTheInputsOfItsStudy) {
  dir.write("results.csv", "2,0,2,5,0,5\n");
  const std::string study = "levels = ['project/art/level.obj']\nrepeats = 1\n";
  dir.write("study.toml", study + "queries = 'results.csv'\n[variants.plain]\n");
  expect_kept("results.csv", "navkiln compare study.toml -o .");

  const std::string own = study + "queries = { count = 2 }\n[variants.plain]\n";
  dir.write("rerun.toml", own);
  must("navkiln compare rerun.toml -o .");
  EXPECT_EQ(read_text(dir / "rerun.toml"), own);
}

}  // namespace
}  // namespace navkiln::test
