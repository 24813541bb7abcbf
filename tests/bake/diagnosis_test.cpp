// What a bake says about floor that it lost.

#include <gtest/gtest.h>

#include "builder.hpp"
#include "levels.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"

namespace navkiln::test {
namespace {

using levels::Builder;
using levels::Rectangle;

void add_downward(Builder& builder, const Rectangle& rectangle, double y = 0) {
  const std::vector<Vec3> corners = rectangle.at(y);
  builder.face({corners.rbegin(), corners.rend()});
}

// The scene and its mirror image beyond x = 0, with the winding left alone.
Scene with_mirrored_copy(Scene scene) {
  const auto vertices = static_cast<std::uint32_t>(scene.vertices.size());
  const PartId copy = scene.parts.add({{"west wing"}});
  for (const Vec3 vertex : std::vector(scene.vertices.begin(), scene.vertices.end())) {
    scene.vertices.add({-vertex.x, vertex.y, vertex.z});
  }
  for (const SceneTriangle& triangle : std::vector(scene.triangles)) {
    const auto& [a, b, c] = triangle.vertices;
    scene.triangles.push_back({{a + vertices, b + vertices, c + vertices}, copy});
  }
  return scene;
}

std::string warnings_of(const Scene& scene, const Assignments& assignments = {}) {
  std::string all;
  for (const std::string& line : bake_scene(scene, config_with(assignments)).warnings) all += line;
  return all;
}

TEST(TurnedFloors, AreNamedByPartAndPlace) {
  Builder builder;
  builder.floor({0, 0, 10, 10});
  const Scene scene = with_mirrored_copy(builder.finish());
  for (const char* tile : {"grid.tile=128", "grid.tile=8"}) {
    EXPECT_SAYS(warnings_of(scene, {tile}),
                "wound downward, so they are not walkable: an area of 100 in the part \"west "
                "wing\" from (-10, 0, 0) to (0, 0, 10)\n");
  }
  EXPECT_EQ(warnings_of(scene, {"input.two_sided=true"}), "");
  EXPECT_EQ(warnings_of(scene, {"input.exclude=west*"}), "");
}

TEST(TurnedFloors, AreFoundApartOnSlabsOnSlopesUpstairsAndIndoors) {
  const auto mirrored = [](const auto& build) {
    Builder builder;
    build(builder);
    return warnings_of(with_mirrored_copy(builder.finish()));
  };
  EXPECT_SAYS(mirrored([](Builder& level) { level.floor({5, 0, 15, 10}); }), "west wing");
  EXPECT_SAYS(mirrored([](Builder& level) { level.slab(Rectangle{0, 0, 10, 10}.at(0), 1); }),
              "west wing");
  EXPECT_SAYS(
      mirrored([](Builder& level) { level.face({{0, 0, 0}, {0, 0, 9}, {9, 4, 9}, {9, 4, 0}}); }),
      "west wing");
  EXPECT_SAYS(mirrored([](Builder& level) {
                level.floor({-20, -10, 20, 20}, -5);
                level.slab(Rectangle{5, 0, 15, 10}.at(0), 1);
              }),
              "from (-15, 0, 0) to (-5, 0, 10)");
  EXPECT_SAYS(mirrored([](Builder& level) {
                level.floor({-20, -10, 20, 20});
                level.floor({0, 0, 10, 10}, 3);
              }),
              "from (-10, 3, 0) to (0, 3, 10)");
  EXPECT_SAYS(mirrored([](Builder& level) {
                level.floor({0, 0, 10, 10});
                add_downward(level, {0, 0, 10, 10}, 3);
              }),
              "from (-10, 0, 0) to (0, 0, 10)");
}

TEST(TurnedFloors, OneTileInALargeFloorIsFound) {
  Builder builder;
  for (int x = 0; x < 20; ++x) {
    for (int z = 0; z < 20; ++z) {
      const Rectangle tile{1.0 * x, 1.0 * z, x + 1.0, z + 1.0};
      if (x == 7 && z == 12) {
        add_downward(builder, tile);
      } else {
        builder.floor(tile);
      }
    }
  }
  EXPECT_SAYS(warnings_of(builder.finish()), "from (7, 0, 12) to (8, 0, 13)");
}

TEST(TurnedFloors, AreNeitherCeilingsNorUndersides) {
  Builder builder;
  builder.floor({0, 0, 40, 20});
  add_downward(builder, {0, 0, 40, 20});         // the floor's own back
  add_downward(builder, {-20, -20, 10, 10}, 3);  // a ceiling with wide eaves
  add_downward(builder, {12, 0, 18, 10}, 1.5);   // one that is too low to walk under
  builder.box({40, 0, 10}, {12, 4, 12});         // a block that overhangs the floor's edge
  builder.box({25, 0, 25}, {10, 4, 10});         // one that stands beside it
  builder.box({80, 5, 10}, {12, 4, 12});         // one that floats in the void
  EXPECT_EQ(warnings_of(builder.finish(), {"agent.slope=40"}).find("seem to be floor"),
            std::string::npos);
  EXPECT_EQ(warnings_of(levels::sample().scene), "");
  EXPECT_EQ(warnings_of(levels::town(60, 1).scene), "");
}

std::string error_of_bake(Builder& builder) {
  return error_of([&] { bake_scene(builder.finish(), {}); });
}

void expect_blames_only(const std::string& error, const std::string& cause) {
  EXPECT_SAYS(error, cause);
  EXPECT_EQ(error.find("scale"), std::string::npos) << error;
  EXPECT_EQ(error.find("axis"), std::string::npos) << error;
}

TEST(NothingWalkable, SaysThatAWalkwayIsTooNarrow) {
  for (const double width : {0.2, 0.5, 1.0, 1.25}) {
    Builder builder;
    builder.floor({0, 0, width, 12});
    expect_blames_only(error_of_bake(builder), "the level is too narrow for the agent");
  }
}

TEST(NothingWalkable, SaysThatACorridorIsTooNarrowThoughItsWallsOutweighItsFloor) {
  Builder builder;
  builder.floor({0, 0, 20, 1});
  builder.wall({0, 0, 0}, {20, 0, 0}, 3);
  builder.wall({0, 0, 1}, {20, 0, 1}, 3);
  expect_blames_only(error_of_bake(builder), "the level is too narrow for the agent");
}

TEST(NothingWalkable, BlamesTheAxisForAFloorOnItsSideThoughItsRidgesAreNarrow) {
  Builder builder;
  builder.floor({0, 0, 10, 10});
  for (const double z : {2.0, 5.0, 8.0}) builder.box({5, 0, z}, {10, 0.75, 0.5});
  Scene scene = builder.finish();
  for (Vec3& vertex : scene.vertices) vertex = Frame{Frame::Up::z}.to_level(vertex);
  EXPECT_SAYS(error_of([&] { bake_scene(scene, {}); }), "--set input.up=z");
}

TEST(NothingWalkable, BlamesCellsThatAreCoarseForTheAgent) {
  Builder builder;
  builder.floor({0, 0, 1.4, 12});
  EXPECT_SAYS(error_of([&] {
                checked_bake(builder.finish(),
                             {"agent.radius=0.3", "grid.cell=0.5", "walls.use=cells"});
              }),
              "lower grid.cell");
}

TEST(NothingWalkable, SaysThatARoomIsTooLow) {
  Builder builder;
  builder.floor({0, 0, 10, 10});
  add_downward(builder, {0, 0, 10, 10}, 1.5);
  expect_blames_only(error_of_bake(builder),
                     "too low for the agent: its floor has a headroom of about 1.5");
}

TEST(NothingWalkable, DoesNotBlameTheWidthForAFloorThatAVolumeCut) {
  Builder builder;
  builder.floor({0, 0, 1.75, 40});
  const std::string error = error_of([&] {
    checked_bake(builder.finish(), {"volumes=[{box={centre=[0,0,20], size=[9,2,50]}}]"});
  });
  EXPECT_SAYS(error, "nothing is walkable");
  EXPECT_EQ(error.find("narrow"), std::string::npos) << error;
}

}  // namespace
}  // namespace navkiln::test
