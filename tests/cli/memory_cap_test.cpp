// Levels with the wrong unit or a stray vertex, and too little memory, under `ulimit -v`.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <navkiln/navkiln.hpp>

#include "levels.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"
#include "transforms.hpp"

namespace navkiln::test {
namespace {

constexpr std::array stray_places{Vec3{1e9, 0, 0}, Vec3{0, 1e9, 0}, Vec3{0, 0, -1e9}};

Scene in_millimetres(Scene scene) {
  for (Vec3& vertex : scene.vertices) vertex = vertex * 1000;
  return scene;
}

// A vertex that no face uses.
std::string stray_line(Vec3 place) {
  return fmt::format("v {} {} {}\n", place.x, place.y, place.z);
}

std::string with_stray_corner(Scene scene, Vec3 place) {
  scene.triangles.front().vertices[0] = scene.vertices.add(place);
  return levels::to_obj(scene);
}

class MemoryCap : public Shell, public testing::WithParamInterface<std::string> {
 protected:
#ifdef NAVKILN_SANITIZED
  void SetUp() override { GTEST_SKIP() << "AddressSanitizer reserves more than the cap"; }
#endif

  // The cap on processor time turns an answer that never comes into a failure.
  int capped(const std::string& script, int kilobytes = 2'000'000) {
    return run(fmt::format("ulimit -v {}; ulimit -t 60; {}", kilobytes, script));
  }

  // The level of the test, which is generated or public.
  [[nodiscard]] std::optional<Scene> level() const {
    if (GetParam() == "sample") return levels::sample().scene;
    const std::filesystem::path file = public_data_dir() / "levels" / (GetParam() + ".obj");
    return std::filesystem::exists(file) ? std::optional(read_scene({file})) : std::nullopt;
  }

  int make(const std::string& command, const std::string& obj) {
    dir.write("a.obj", obj);
    return capped(fmt::format("navkiln {} a.obj -o a.navkiln", command));
  }

  [[nodiscard]] MeshSummary made() const {
    return summarize(*MeshSet::load(dir / "a.navkiln").mesh());
  }

  // Until it listens, which is after the bake.
  int view() {
    return capped(
        "rm -f said; mkfifo said; navkiln view a.obj --no-browser --port 0 --threads 32 >said &\n"
        "if read -r line <said; then echo \"$line\"; kill $!; fi; wait $!");
  }

  void expect_refused(const std::string& obj, const std::string& cure) {
    EXPECT_EQ(make("bake --threads 32", obj), 2);
    EXPECT_SAYS(output, "the level reaches from");
    EXPECT_SAYS(output, cure);
    EXPECT_EQ(view(), 0) << output;
    EXPECT_SAYS(output, cure);
  }
};

TEST_P(MemoryCap, ALevelInMillimetresIsRefusedAndTheCureWorks) {
  const std::optional<Scene> scene = level();
  if (!scene) GTEST_SKIP() << "the public levels are not here";
  const std::string obj = levels::to_obj(in_millimetres(*scene));
  expect_refused(obj, "0.001 for millimetres");
  ASSERT_EQ(make("bake --threads 32 --set input.scale=0.001", obj), 0) << output;
  const double area = summarize(*bake_scene(*scene).meshes.mesh()).area;
  EXPECT_NEAR(made().area, area, area / 100);
}

TEST_P(MemoryCap, AStrayVertexIsRefusedOnlyIfAFaceUsesIt) {
  const std::optional<Scene> scene = level();
  if (!scene) GTEST_SKIP() << "the public levels are not here";
  std::string unused = levels::to_obj(*scene);
  for (const Vec3 place : stray_places) {
    expect_refused(with_stray_corner(*scene, place), "stray vertex");
    unused += stray_line(place);
  }
  ASSERT_EQ(make("bake --threads 1024 --set grid.tile=16", unused), 0) << output;
  EXPECT_EQ(made().hash,
            summarize(*bake_scene(*scene, Config().set("grid.tile=16")).meshes.mesh()).hash);
  EXPECT_EQ(view(), 0);
  EXPECT_TRUE(output.starts_with("listening")) << output;
}

TEST_P(MemoryCap, AnImportTakesMillimetresAndRefusesAStrayCorner) {
  const std::optional<Scene> scene = level();
  if (!scene) GTEST_SKIP() << "the public levels are not here";
  const MeshSet baked = bake_scene(*scene, Config().set("walls.use=cells")).meshes;
  const MeshSummary right = summarize(*baked.mesh());
  export_mesh(*baked.mesh(), baked.frame, dir / "mesh.obj");
  const Scene mesh = read_scene({dir / "mesh.obj"});

  ASSERT_EQ(make("import", levels::to_obj(in_millimetres(mesh))), 0) << output;
  EXPECT_NEAR(made().area / 1e6, right.area, 1e-3);
  EXPECT_EQ(made().island_areas.size(), right.island_areas.size());
  for (const Vec3 place : stray_places) {
    EXPECT_EQ(make("import", with_stray_corner(mesh, place)), 2);
    EXPECT_SAYS(output, "stray vertex");
    ASSERT_EQ(make("import", levels::to_obj(mesh) + stray_line(place)), 0) << output;
    EXPECT_NEAR(made().area, right.area, 1e-3);
  }
}

INSTANTIATE_TEST_SUITE_P(Levels, MemoryCap, testing::Values("sample", "dungeon", "nav_test"),
                         [](const auto& level) { return level.param; });

using TooLittleMemory = MemoryCap;

TEST_F(TooLittleMemory, GivesAnErrorWithACure) {
  dir.write("wide.obj", "v 0 0 0\nv 0 0 4000\nv 4000 0 4000\nv 4000 0 0\nf 1 2 3 4\n");
  std::filesystem::resize_file(dir.write("long.obj", ""), 1'500'000'000);
  for (const char* words : {"--set grid.tile=0", "--set grid.tile=8000 --threads 32"}) {
    EXPECT_EQ(capped(fmt::format("navkiln bake wide.obj {} -o a.navkiln", words), 600'000), 3);
    EXPECT_SAYS(output, "ran out of memory");
    EXPECT_SAYS(output, "a smaller grid.tile");
  }
  EXPECT_EQ(capped("navkiln bake long.obj -o a.navkiln", 600'000), 3);
  EXPECT_SAYS(output, "ran out of memory while reading the level long.obj");
  EXPECT_EQ(output.find("grid.tile"), std::string::npos) << output;
}

TEST_F(TooLittleMemory, ForAMapsImageNamesTheMapAndDoesNotCallItDamaged) {
  std::filesystem::resize_file(dir.write("long.pgm", "P5 40000 37000 255\n"), 1'500'000'000);
  dir.write("map.yaml",
            "image: long.pgm\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\n"
            "free_thresh: 0.196\n");
  EXPECT_EQ(capped("navkiln bake map.yaml -o a.navkiln", 600'000), 3);
  EXPECT_SAYS(output, "map.yaml: reader/image ran out of memory");
}

TEST_F(TooLittleMemory, ForAPictureBlamesTheWriterAndNotTheBake) {
  ASSERT_EQ(make("bake", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"), 0) << output;
  EXPECT_EQ(capped("navkiln export a.navkiln -o a.png --set writer.png.size=8192", 200'000), 3);
  EXPECT_SAYS(output, "writer/png failed: it ran out of memory");
  EXPECT_SAYS(output, "at a smaller size");
}

TEST_F(TooLittleMemory, ForTheServersThreadsGivesAnErrorWithACure) {
  dir.write("a.obj", levels::to_obj(levels::sample().scene));
  // A thread's stack is as large as that limit.
  if (run("ulimit -s 500000") != 0) GTEST_SKIP() << "stacks cannot be that large here";
  EXPECT_EQ(capped("ulimit -s 500000; timeout 60 navkiln view a.obj --no-browser --port 0"), 2);
  EXPECT_SAYS(output, "threads that the server needs");
  EXPECT_SAYS(output, "allow more memory");
}

}  // namespace
}  // namespace navkiln::test
