#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <set>

#include "builder.hpp"
#include "config_data.hpp"
#include "levels.hpp"
#include "prepared_scene.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/cases.hpp"
#include "support/errors.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

Scene flat_floor(double size = 20) {
  levels::Builder builder;
  builder.floor({0, 0, size, size});
  return builder.finish();
}

Scene with_vertices(Scene scene, Vec3 (*change)(Vec3)) {
  for (Vec3& vertex : scene.vertices) vertex = change(vertex);
  return scene;
}

Scene upside_down(Scene scene) {
  for (SceneTriangle& triangle : scene.triangles)
    std::swap(triangle.vertices[1], triangle.vertices[2]);
  return scene;
}

Scene z_up(const Scene& scene) {
  return with_vertices(scene, [](Vec3 point) { return Frame{Frame::Up::z}.to_level(point); });
}

std::vector<Scene> varied_levels() {
  return {levels::sample().scene, levels::placed(levels::town(60, 1).scene, {17, {3.3, 0.07, -9}}),
          levels::hills(50, 1)};
}

std::string area_at(const World& world, Vec3 point) {
  return world.mesh().area_name(world.nearest(point).value().polygon);
}

TEST(Hash, IsTheSameForAnyThreadCountAndTriangleOrder) {
  const Config small_tiles = config_with({"grid.tile=32"});
  const auto hash = [&](const Scene& scene, int threads) {
    return summarize(*bake_scene(scene, small_tiles, {.threads = threads}).meshes.mesh()).hash;
  };
  for (const Scene& scene : varied_levels()) {
    const std::string expected = hash(scene, 1);
    EXPECT_EQ(hash(scene, 2), expected);
    EXPECT_EQ(hash(scene, 8), expected);
    EXPECT_EQ(hash(levels::shuffled(scene, 1), 2), expected);
    EXPECT_EQ(hash(levels::shuffled(scene, 2), 1), expected);
  }
}

class InstructionSet : public testing::TestWithParam<std::string> {};

TEST_P(InstructionSet, GivesThePortableKernelsHash) {
  const std::string key = "voxelizer.conservative.instruction_set=";
  const std::string refusal = error_of([&] { summary_of(flat_floor(), {key + GetParam()}); });
  if (refusal.find("this processor has no") != std::string::npos) GTEST_SKIP() << refusal;
  for (const Scene& scene : varied_levels()) {
    EXPECT_EQ(summary_of(scene, {key + GetParam()}).hash,
              summary_of(scene, {key + "portable"}).hash);
  }
}

INSTANTIATE_TEST_SUITE_P(Hash, InstructionSet, testing::Values("avx512", "avx2", "sse4", "neon"),
                         [](const auto& instance) { return instance.param; });

TEST(Tiles, ChangeNeitherTheFloorNorWhatIsConnected) {
  for (const Scene& scene : varied_levels()) {
    const auto on_cells = [&](const std::string& tile) {
      return summary_of(scene, {"walls.use=cells", "simplifier.use=none", "grid.tile=" + tile});
    };
    const auto exact = [&](const std::string& tile) {
      return summary_of(scene, {"walls.exact.slack=0", "grid.tile=" + tile});
    };
    const MeshSummary whole_on_cells = on_cells("0");
    const MeshSummary whole = exact("0");
    for (const char* tile : {"8", "37", "128"}) {
      SCOPED_TRACE(tile);
      EXPECT_EQ(on_cells(tile).island_areas, whole_on_cells.island_areas);
      const MeshSummary tiled = exact(tile);
      EXPECT_EQ(tiled.island_areas.size(), whole.island_areas.size());
      EXPECT_NEAR(tiled.area, whole.area, 1e-4 * whole.area);
    }
  }
}

TEST(Tiles, StayWhereTheyAreWhenAPropIsAddedBeyondTheLowCorner) {
  const auto vertices_with = [](std::optional<Vec3> prop) {
    Scene scene = levels::hills(40, 1);
    if (prop) {
      const VertexId first = scene.vertices.next_id();
      for (const Vec3 corner : {Vec3{}, {0, 0, 0.5}, {0.5, 0, 0}})
        scene.vertices.add(*prop + corner);
      scene.triangles.push_back({{first, first + 1, first + 2}});
    }
    const auto mesh = checked_bake(scene, {"grid.tile=32"}).meshes.mesh();
    std::set<std::array<long, 3>> places;
    for (const auto& [x, y, z] : mesh->vertices) {
      places.insert({std::lround(x * 1000), std::lround(y * 1000), std::lround(z * 1000)});
    }
    return places;
  };
  EXPECT_EQ(vertices_with(Vec3{-33.37, -20.03, -41.91}), vertices_with(std::nullopt));
}

TEST(Tiles, WithNoGeometryCostNothing) {
  levels::Builder builder;
  builder.floor({0, 0, 10, 10});
  builder.floor({100'000, 100'000, 100'010, 100'010});
  std::size_t tiles = 0;
  const BakeResult result =
      bake_scene(builder.finish(), {}, {.progress = [&](std::size_t, std::size_t total) {
                   tiles = total;
                   return true;
                 }});
  EXPECT_LE(tiles, 5);
  EXPECT_EQ(summarize(*result.meshes.mesh()).island_areas, (std::vector<double>{81, 81}));
}

TEST(Bake, StopsWhenProgressSaysSo) {
  int calls = 0;
  const BakeOptions options{.threads = 1,
                            .progress = [&](std::size_t, std::size_t) { return ++calls < 3; }};
  EXPECT_THROW(bake_scene(flat_floor(), config_with({"grid.tile=8"}), options), Cancelled);
  EXPECT_EQ(calls, 3);
}

TEST(Bake, StopsOnceItsFlagIsSet) {
  std::atomic<bool> cancel = false;
  int tiles = 0;
  const auto cancel_after_three = [&](std::size_t, std::size_t) {
    cancel = ++tiles >= 3;
    return true;
  };
  const BakeOptions options{.threads = 1, .progress = cancel_after_three, .cancel = &cancel};
  EXPECT_THROW(bake_scene(flat_floor(), config_with({"grid.tile=8"}), options), Cancelled);
  EXPECT_EQ(tiles, 3);
}

TEST(Bake, GivesAValidMeshOfAnyTriangleSoup) {
  levels::Random random(test::seed_from(1));
  const auto any_of = [&](const Assignments& choices) {
    return choices[random.bits() % choices.size()];
  };
  std::size_t polygons = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Assignments assignments{
        "islands.min_area=0",
        "agent.radius=" + any_of({"0", "0.1", "0.25", "0.5"}),
        "agent.climb=" + any_of({"0", "0.1", "0.4"}),
        "agent.slope=" + any_of({"45", "70"}),
        "grid.cell=" + any_of({"0.2", "0.25", "0.5"}),
        "grid.tile=" + any_of({"0", "8", "23"}),
        "input.two_sided=" + any_of({"true", "false"}),
        "regions.use=" + any_of({"watershed", "monotone", "layers"}),
        "contours.use=" + any_of({"trace", "marching-squares"}),
        "simplifier.use=" + any_of({"douglas-peucker", "visvalingam", "inward", "none"}),
        "merge.use=" + any_of({"longest-edge", "largest-area", "none"})};
    try {
      polygons += summary_of(levels::triangle_soup(10 + static_cast<int>(seed % 100),
                                                   test::seed_from(seed)),
                             assignments)
                      .polygons;
    } catch (const Error& error) {
      EXPECT_SAYS(error.what(), "nothing is walkable")
          << "seed " << seed << testing::PrintToString(assignments);
    }
  }
  EXPECT_GT(polygons, 5000);
}

TEST(Bake, KeepsTheStoreysOfStairsThatWindRoundAPoint) {
  levels::Builder builder;
  for (int step = 0; step < 12; ++step) {
    builder.place({.yaw = 90.0 * step});
    builder.floor({0, 0, 4, 4}, 0.8 * step);
  }
  for (const char* radius : {"agent.radius=0", "agent.radius=0.5"}) {
    levels::Builder copy = builder;
    const World world(checked_bake(copy.finish(), {radius, "agent.climb=0.9"}).meshes);
    const Path path = world.find_path({2, 0, 2}, {2, 6.4, 2});
    ASSERT_TRUE(path) << radius;
    EXPECT_GE(path.points.size(), 8) << "two whole turns, with " << radius;
  }
}

TEST(Bake, KeepsARampWholeThatRisesByMoreThanTheClimbInACell) {
  levels::Builder builder;
  builder.floor({0, 0, 10, 12});
  builder.face({{10, 0, 0}, {10, 0, 12}, {20, 8, 12}, {20, 8, 0}});  // 39 degrees
  builder.floor({20, 0, 30, 12}, 8);
  // A step that is less than the ramp's rise in the widest cell.
  builder.floor({30, 0, 40, 12}, 8.6);
  const Scene scene = builder.finish();
  for (const char* agent : {"agent.radius=1", "agent.radius=1.5", "agent.climb=0.1"}) {
    for (const double yaw : {0.0, 20.0, 45.0}) {
      const levels::Placement turned{.yaw = yaw};
      const World world(checked_bake(levels::placed(scene, turned), {agent}).meshes);
      EXPECT_TRUE(world.find_path(turned({5, 0, 6}), turned({25, 8, 6}))) << agent << " at " << yaw;
      EXPECT_EQ(world.mesh().island_count, 2) << agent << " at " << yaw;
    }
  }
}

TEST(Bake, WarnsOfAClimbUnderOneHeightStep) {
  EXPECT_SAYS(checked_bake(flat_floor(), {"agent.climb=0"}).warnings.at(0), "grid.cell_height");
  EXPECT_TRUE(checked_bake(flat_floor(), {"agent.climb=0.1"}).warnings.empty());
}

TEST(Input, ALevelOnItsSideIsBakedWithAWarning) {
  EXPECT_EQ(checked_bake(levels::sample().scene).warnings, std::vector<std::string>{});
  EXPECT_SAYS(checked_bake(z_up(levels::sample().scene)).warnings.at(0), "input.up=z");
}

TEST(Input, TheUpAxisCannotBeMirrored) {
  EXPECT_SAYS(error_of([] { checked_bake(flat_floor(), {"input.up=z", "input.mirror=z"}); }),
              "upside down");
}

TEST(Input, AnotherUpAxisOrScaleGivesTheSameMesh) {
  const Scene scene = levels::sample().scene;
  const std::string expected = summary_of(scene).hash;
  EXPECT_EQ(summary_of(z_up(scene), {"input.up=z"}).hash, expected);
  EXPECT_EQ(summary_of(with_vertices(scene, [](Vec3 point) { return point * 64; }),
                       {"input.scale=0.015625"})
                .hash,
            expected);
}

TEST(Input, MirroringKeepsFloorsFacingUp) {
  const MeshSummary mirrored = summary_of(flat_floor(), {"input.mirror=x"});
  EXPECT_EQ(mirrored.bounds.low, (Vec3{-19.5, 0, 0.5}));
  EXPECT_EQ(mirrored.bounds.high, (Vec3{-0.5, 0, 19.5}));
}

TEST(Input, TwoSidedFacesAreFloorsEitherWay) {
  Scene scene = upside_down(flat_floor());
  EXPECT_EQ(summary_of(scene, {"input.two_sided=true"}).area, 19 * 19);
  const PartId part = scene.parts.add({.two_sided = true});
  for (SceneTriangle& triangle : scene.triangles) triangle.part = part;
  EXPECT_EQ(summary_of(scene).area, 19 * 19);
}

TEST(Input, PatternsExcludePartsAndGiveAreaTypes) {
  levels::Builder builder;
  builder.part("lawn");
  builder.floor({0, 0, 10, 10});
  builder.part("road_01");
  builder.floor({10, 0, 20, 10});
  builder.part("trigger");
  builder.box({5, 0, 5}, {2, 1, 2});
  const BakeResult result =
      checked_bake(builder.finish(), {"input.exclude=['trig*', 'sky']", "areas.road=['road_*']"});
  const World world(result.meshes);
  EXPECT_EQ(summarize(world.mesh()).area, 19 * 9);
  EXPECT_EQ(area_at(world, {9.9, 0, 5}), "ground");
  EXPECT_EQ(area_at(world, {10.1, 0, 5}), "road");
  ASSERT_EQ(result.warnings.size(), 1);
  EXPECT_SAYS(result.warnings[0], "input.exclude: \"sky\" matches no");
}

TEST(Agents, EachGetsTheMeshThatItWouldGetAlone) {
  const std::string cell = "grid.cell=0.25";
  for (const Scene& scene : varied_levels()) {
    const MeshSet all = checked_bake(scene, {cell, "agents.big.radius=1",
                                             "agents.low={height=1, climb=0.2, slope=30}"})
                            .meshes;
    const auto hash = [&](const char* agent) { return summarize(*all.mesh(agent)).hash; };
    EXPECT_EQ(hash("default"), summary_of(scene, {cell}).hash);
    EXPECT_EQ(hash("big"), summary_of(scene, {cell, "agent.radius=1"}).hash);
    EXPECT_EQ(hash("low"), summary_of(scene, {cell, "agent={height=1, climb=0.2, slope=30}"}).hash);
  }
}

TEST(Agents, ShareOneVoxelization) {
  const Scene scene = levels::sample().scene;
  const Assignments grid{"grid.cell=0.25", "agent.radius=1"};
  const BakeResult one = checked_bake(scene, grid);
  const BakeResult three =
      checked_bake(scene, {grid[0], grid[1], "agents.a.radius=0.5", "agents.b.height=1"});
  EXPECT_EQ(three.counters.at("voxelizer.spans"), one.counters.at("voxelizer.spans"));
  EXPECT_GT(three.counters.at("open_field.floors"), 2 * one.counters.at("open_field.floors"));
}

TEST(Agents, AWrongNameIsRefusedByTheConfig) {
  const Config config = config_with({"agents.ogre.radius=1"});
  EXPECT_NO_THROW(check_agent(config, "ogre"));
  EXPECT_SAYS(error_of([&] { check_agent(config, "ogr"); }), "did you mean \"ogre\"");
}

TEST(Volumes, OneThatTouchesNothingGetsAWarning) {
  const BakeResult result = checked_bake(
      flat_floor(), {"grid.tile=16",
                     "volumes=[{name='cloud', area='mud', box={centre=[5,3,5], size=[2,2,2]}},"
                     "{cylinder={base=[14,0,14], radius=1, height=3}}]"});
  ASSERT_EQ(result.warnings.size(), 1);
  EXPECT_SAYS(result.warnings[0], "\"cloud\" with its base at (5, 2, 5) touches no walkable");
}

TEST(Volumes, PaintOrCutOnlyTheStoreyThatTheyAreOn) {
  levels::Builder builder;
  builder.floor({0, 0, 20, 20});
  builder.floor({0, 0, 20, 20}, 3);
  const World world(
      checked_bake(builder.finish(),
                   {"grid.tile=16",
                    "volumes=[{area='mud', prism={outline=[[2,2],[8,2],[2,8]], bottom=-1, top=1}},"
                    "{cylinder={base=[14,0,14], radius=1, height=3}}]"})
          .meshes);
  EXPECT_EQ(area_at(world, {3, 0, 3}), "mud");
  EXPECT_EQ(area_at(world, {7, 0, 7}), "ground");
  EXPECT_EQ(area_at(world, {3, 3, 3}), "ground");
  EXPECT_NEAR(ground_distance(world.nearest({14, 0, 14})->position, {14, 0, 14}), 1.5, 0.15);
  EXPECT_TRUE(is_walkable(world, {14, 3, 14}));
}

TEST(Islands, AreJudgedWholeAcrossTiles) {
  levels::Builder builder;
  builder.floor({0, 0, 4, 4});    // 9 once eroded, in tiles of 4
  builder.floor({10, 0, 12, 4});  // 3
  const Scene scene = builder.finish();
  EXPECT_EQ(summary_of(scene, {"grid.tile=8"}).island_areas, std::vector<double>{9});
  EXPECT_EQ(summary_of(scene, {"islands.min_area=3"}).island_areas, (std::vector<double>{9, 3}));
  EXPECT_EQ(summary_of(scene, {"islands.keep=[[11,0,2]]"}).island_areas, std::vector<double>{3});
  EXPECT_SAYS(error_of([&] { summary_of(scene, {"islands.keep=[[50,0,2]]"}); }),
              "[50, 0, 2] is not on the mesh");
}

TEST(NothingWalkable, NamesTheLikelyCause) {
  const auto error = [](const Scene& scene, const Assignments& assignments = {}) {
    return error_of([&] { checked_bake(scene, assignments); });
  };
  EXPECT_SAYS(error(upside_down(flat_floor())), "wound downward");
  EXPECT_SAYS(error(z_up(flat_floor())), "input.up=z");
  EXPECT_SAYS(error(flat_floor(), {"input.up=z"}), "up axis");
  EXPECT_SAYS(error(flat_floor(0.2)), "input.scale");
  EXPECT_SAYS(error(flat_floor(2)), "islands.min_area");
  EXPECT_SAYS(error(Scene{}), "no faces");
}

TEST(Limits, ALevelThatTheGridCannotHoldIsRefusedWithACure) {
  Scene stray = flat_floor();
  stray.vertices[VertexId(0)].x = -1e9;
  EXPECT_SAYS(error_of([&] { checked_bake(stray); }), "stray vertex");
  EXPECT_SAYS(error_of([] { checked_bake(flat_floor(40'000)); }), "millimetres");
  EXPECT_SAYS(error_of([] { checked_bake(flat_floor(5'000), {"grid.tile=0"}); }),
              "too many for one tile");
  EXPECT_SAYS(error_of([] { checked_bake(flat_floor(), {"grid.cell_height=1e-12"}); }),
              "grid.cell_height");
  EXPECT_SAYS(error_of([] { checked_bake(flat_floor(), {"agent.radius=500", "grid.cell=0.25"}); }),
              "radius");
}

TEST(Limits, ASceneWithABadNumberOrIndexIsRefused) {
  Scene not_finite = flat_floor();
  not_finite.vertices[VertexId(2)].y = std::numeric_limits<double>::quiet_NaN();
  EXPECT_SAYS(error_of([&] { checked_bake(not_finite); }), "vertex 2 is not a finite number");
  Scene bad_index = flat_floor();
  bad_index.triangles[1].vertices[0] = VertexId(99);
  EXPECT_SAYS(error_of([&] { checked_bake(bad_index); }), "triangle 1 names vertex 99");
}

}  // namespace
}  // namespace navkiln::test
