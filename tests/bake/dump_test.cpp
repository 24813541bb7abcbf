#include <gtest/gtest.h>
#include <stb_image.h>

#include <algorithm>
#include <navkiln/bake.hpp>
#include <set>

#include "builder.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

// Two rooms, joined by a passage of width 1 in the very middle.
Scene two_rooms(bool with_roof = false) {
  levels::Builder builder;
  builder.floor({0, 0, 8, 8});
  builder.floor({8, 3.5, 12, 4.5});
  builder.floor({12, 0, 20, 8});
  if (with_roof) builder.floor({0, 0, 20, 8}, 5);
  return builder.finish();
}

class Dump : public testing::Test {
 protected:
  void SetUp() override {
    config.set("writer.png.size=240").set("writer.png.legend=false").set("grid.tile=32");
  }

  std::string bake(const Scene& scene) const {
    return summarize(*bake_scene(scene, config, {.dump = dir.path()}).meshes.mesh()).hash;
  }

  [[nodiscard]] std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(dir.path())) names.insert(entry.path().stem());
    return names;
  }

  struct Look {
    std::pair<int, int> size;
    std::string middle;  // "red", "blank" or "floor"
  };

  [[nodiscard]] Look look_at(const std::string& name) const {
    int width = 0;
    int height = 0;
    stbi_uc* pixels = stbi_load((dir / (name + ".png")).c_str(), &width, &height, nullptr, 3);
    if (pixels == nullptr) throw std::runtime_error("there is no picture " + name);
    const stbi_uc* middle = pixels + 3 * (height / 2 * width + width / 2);
    Look look{{width, height}, middle[0] > 200 && middle[1] < 80 ? "red" : "floor"};
    if (std::equal(middle, middle + 3, pixels)) look.middle = "blank";
    stbi_image_free(pixels);
    return look;
  }

  test::ScratchDir dir;
  Config config;
};

TEST_F(Dump, ShowsEveryStepInOneFrameAndChangesNothing) {
  EXPECT_EQ(bake(two_rooms()), summarize(*bake_scene(two_rooms(), config).meshes.mesh()).hash);
  ASSERT_EQ(files().size(), 18);
  EXPECT_EQ(*files().begin(), "default-01-voxelizer-conservative");
  EXPECT_EQ(*files().rbegin(), "default-18-passes-islands");
  for (const std::string& name : files()) {
    EXPECT_EQ(look_at(name).size, look_at(*files().begin()).size) << name;
  }
}

TEST_F(Dump, ShowsInRedWhereAPassageClosedForEachAgent) {
  config.set("agents.rat.radius=0.1").set("grid.cell=0.1").set("grid.tile=64");
  bake(two_rooms());
  EXPECT_EQ(look_at("default-06-open-field").middle, "floor");
  EXPECT_EQ(look_at("default-09-trim").middle, "red");
  EXPECT_EQ(look_at("default-10-regions-watershed").middle, "blank");
  EXPECT_EQ(look_at("rat-09-trim").middle, "floor");
  EXPECT_EQ(look_at("rat-18-passes-islands").middle, "floor");
}

TEST_F(Dump, AHeightRangeShowsTheStoreyUnderARoof) {
  bake(two_rooms(true));
  EXPECT_EQ(look_at("default-10-regions-watershed").middle, "floor");
  config.set("writer.png.max_height=2");
  bake(two_rooms(true));
  EXPECT_EQ(look_at("default-09-trim").middle, "red");
  EXPECT_EQ(look_at("default-10-regions-watershed").middle, "blank");
}

TEST_F(Dump, IsSavedWhenNothingIsWalkable) {
  config.set("agent.radius=5").set("grid.cell=0.25");
  EXPECT_SAYS(test::error_of([&] { bake(two_rooms()); }), "walkable");
  EXPECT_EQ(look_at("default-07-erosion-euclidean").middle, "red");
  EXPECT_EQ(look_at("default-17-stitch").middle, "blank");
}

TEST_F(Dump, IsSavedWhenAPassDropsEverything) {
  config.set("agent.radius=0").set("grid.cell=0.25").set("islands.min_area=1000");
  EXPECT_SAYS(test::error_of([&] { bake(two_rooms()); }), "passes/islands");
  EXPECT_EQ(look_at("default-17-passes-islands").middle, "red");
}

TEST_F(Dump, ReplacesAnEarlierDumpAndNothingElse) {
  dir.write("default-01-holiday.png", "");
  dir.write("default-02-filters-old.png", "");
  bake(two_rooms());
  EXPECT_TRUE(files().contains("default-01-holiday"));
  EXPECT_FALSE(files().contains("default-02-filters-old"));

  const BakeOptions into_a_file{.dump = dir / "default-01-holiday.png"};
  EXPECT_SAYS(test::error_of([&] { bake_scene(two_rooms(), config, into_a_file); }),
              "cannot make a folder");
}

std::map<std::string, Sketch> sketches_of(const Scene& scene, SketchOptions options = {}) {
  std::map<std::string, Sketch> found;
  options.receive = [&](const Agent&, const Sketch& sketch) { found[sketch.step] = sketch; };
  bake_scene(scene, Config().set("grid.tile=32"), {.sketches = options});
  return found;
}

TEST(Sketches, DistanceFieldPeaksAtHalfTheWidthOfAnErodedCorridor) {
  levels::Builder builder;
  builder.floor({0, 0, 30, 3});
  const Sketch field = sketches_of(builder.finish()).at("distance-field");
  EXPECT_NEAR(std::ranges::max(field.measures), 1.0, 0.26);
  EXPECT_EQ(std::ranges::min(field.measures), 0.25);
}

TEST(Sketches, TilesAreSketchedOnlyInTheWindow) {
  const auto sketches = sketches_of(two_rooms(), {.window = {{14.1, 0, 2.1}, {15.9, 0, 4.9}}});
  Bounds seen;
  for (const Vec3& point : sketches.at("regions/watershed").faces.vertices) seen.add(point);
  EXPECT_NEAR(ground_distance(seen.low, {14, 0, 2}), 0, 1e-9);
  EXPECT_NEAR(ground_distance(seen.high, {16, 0, 5}), 0, 1e-9);
  for (const Vec3& point : sketches.at("detail/delaunay").faces.vertices) EXPECT_GE(point.x, 8);
}

}  // namespace
}  // namespace navkiln
