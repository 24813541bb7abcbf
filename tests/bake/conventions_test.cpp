// The up axis and the unit that a file declares.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <navkiln/import.hpp>
#include <navkiln/stages/reader.hpp>
#include <sstream>

#include "prepared_scene.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;
using Files = std::vector<fs::path>;

// Reads "UP METRES" and the four corners of a floor, as a format that declares both would.
class Declaring final : public Reader {
 public:
  static PluginInfo describe() {
    return {.name = "declaring", .summary = "For tests", .extensions = {"floor"}};
  }

  Scene read(const ReadRequest& request, Context& /*context*/) const override {
    std::istringstream text{std::string(request.content)};
    Scene scene{.files = {request.path + ".texture"}};
    text >> scene.convention.up >> scene.convention.metres;
    for (Vec3 point; text >> point.x >> point.y >> point.z;) scene.vertices.add(point);
    scene.triangles = {{{VertexId(0), VertexId(1), VertexId(2)}},
                       {{VertexId(0), VertexId(2), VertexId(3)}}};
    return scene;
  }
};

Config config_of(const Assignments& assignments = {}) {
  return config_with(assignments).add_plugin<Declaring>();
}

MeshSummary summary(const BakeResult& result) { return summarize(*result.meshes.mesh()); }

// Each floor is 10 m square, and 2 m up.
class Conventions : public testing::Test {
 protected:
  ScratchDir dir;
  const fs::path z_cm =
      dir.write("z.floor", "z 0.01  0 0 200  1000 0 200  1000 1000 200  0 1000 200");
  const fs::path x_mm =
      dir.write("x.floor", "x 0.001  2e3 -1e4 -1e4  2e3 -1e4 0  2e3 -2e4 0  2e3 -2e4 -1e4");
  const fs::path obj =
      dir.write("a.obj", "v 20 2 -10\nv 20 2 0\nv 30 2 0\nv 30 2 -10\nf 1 2 3 4\n");
};

TEST_F(Conventions, ApplyToABakeAndAnImportWithoutAWarning) {
  const BakeResult baked = bake({z_cm}, config_of());
  EXPECT_EQ(summary(baked).area, 81);
  EXPECT_EQ(baked.meshes.frame.up, Frame::Up::z);
  EXPECT_EQ(baked.warnings, Assignments{});
  EXPECT_SAYS(baked.meshes.config, "up = \"z\"\nscale = 0.01\n");

  const ImportResult imported = import_file(z_cm, config_of());
  EXPECT_EQ(summary(imported).area, 100);
  EXPECT_EQ(imported.meshes.frame.up, Frame::Up::z);
}

TEST_F(Conventions, EachYieldsToItsOwnKey) {
  const auto hash = summary(bake({z_cm}, config_of())).hash;
  EXPECT_EQ(summary(bake({z_cm}, config_of({"input.scale=0.01"}))).hash, hash);
  EXPECT_EQ(summary(bake({z_cm}, config_of({"input.up=z"}))).hash, hash);
  EXPECT_EQ(summary(bake({z_cm}, config_of({"input.scale=0.02"}))).area, 19 * 19);
  EXPECT_THROW(bake({z_cm}, config_of({"input.up=y"})), Error);
}

TEST_F(Conventions, AnOverrideThatLooksLikeASlipIsWarnedOf) {
  const fs::path wrong = dir.write("a.floor", "z 0.01  0 0 0  0 0 10  10 0 10  10 0 0");
  const BakeResult baked = bake({wrong}, config_of({"input.up=y", "input.scale=1"}));
  EXPECT_EQ(summary(baked).area, 81);
  EXPECT_SAYS(testing::PrintToString(baked.warnings), "says that z is up");
  EXPECT_SAYS(testing::PrintToString(baked.warnings), "unit is 0.01 m");
}

TEST_F(Conventions, NoPresetSwitchesThemOff) {
  for (const std::string& preset : Config::presets()) {
    const PreparedScene prepared =
        prepare_scene(read_scene({z_cm}, config_of()), config_of().load(preset));
    EXPECT_EQ(prepared.scene.vertices[VertexId(2)], (Vec3{10, 2, -10})) << preset;
  }
}

TEST_F(Conventions, TheConfigsPointsAreInTheDeclaredFrame) {
  const fs::path toml = dir.write(
      "a.toml", "[[links]]\nfrom = [1, 1, 2]\nto = [9, 9, 2]\n[islands]\nkeep = [5, 5, 2]");
  const auto mesh = bake({z_cm}, config_of().load(toml)).meshes.mesh();
  EXPECT_LT(distance(mesh->links.at(0).to, {9, 2, -9}), 0.01);
}

TEST_F(Conventions, AnyAxisCanBeUp) {
  for (const char* text :
       {"x 1  2 0 0  2 10 0  2 10 10  2 0 10", "X 1  -2 0 0  -2 0 10  -2 10 10  -2 10 0",
        "Y 1  0 -2 0  10 -2 0  10 -2 10  0 -2 10", "Z 1  0 0 -2  0 10 -2  10 10 -2  10 0 -2"}) {
    const fs::path file = dir.write("a.floor", text);
    for (const BakeResult& result :
         {bake({file}, config_of()), BakeResult(import_file(file, config_of()))}) {
      EXPECT_GE(summary(result).area, 81) << text;
      EXPECT_NEAR(summary(result).bounds.low.y, 2, 1e-9) << text;
    }
  }
}

TEST_F(Conventions, FilesThatDisagreeMeetInMetresWithYUp) {
  for (const Files& files : {Files{z_cm, x_mm, obj}, Files{obj, z_cm, x_mm}}) {
    const BakeResult baked = bake(files, config_of());
    EXPECT_EQ(summary(baked).area, 29 * 9);
    EXPECT_EQ(baked.meshes.frame.up, Frame::Up::y);
  }
  // A key of the config holds for all files alike, and the other is still each file's own.
  const fs::path y_cm = dir.write("y.floor", "y 1  0 200 0  0 200 1e3  1e3 200 1e3  1e3 200 0");
  EXPECT_EQ(summary(bake({z_cm, y_cm}, config_of({"input.scale=0.01"}))).area, 9 * 19);
}

TEST_F(Conventions, EveryWayToBakeGivesTheSameMesh) {
  for (const Files& files : {Files{z_cm}, Files{x_mm}, Files{z_cm, obj}, Files{z_cm, z_cm}}) {
    const BakeResult baked = bake(files, config_of());
    const Scene scene = read_scene(files, config_of());
    EXPECT_EQ(summary(bake_scene(scene)).hash, summary(baked).hash);
    EXPECT_EQ(prepare_scene(scene, {}).config, baked.meshes.config);
    const BakeResult again =
        bake(files, config_of().load(dir.write("stored.toml", baked.meshes.config)));
    EXPECT_EQ(summary(again).hash, summary(baked).hash);
    EXPECT_EQ(again.meshes.config, baked.meshes.config);
  }
}

TEST_F(Conventions, TheFilesThatLevelsNameAreSourcesOfTheMesh) {
  const fs::path first = dir.write("z.floor.texture", "one");
  const fs::path second = dir.write("x.floor.texture", "two");
  const MeshSet baked = bake({z_cm, x_mm}, config_of()).meshes;
  EXPECT_TRUE(baked.has_source(first));
  EXPECT_TRUE(baked.has_source(second));
  EXPECT_TRUE(import_file(z_cm, config_of()).meshes.has_source(first));
}

}  // namespace
}  // namespace navkiln::test
