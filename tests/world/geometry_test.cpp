#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "builder.hpp"
#include "support/changing_level.hpp"
#include "support/errors.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln::test {
namespace {

using Pieces = std::map<std::string, Scene>;

shape::Geometry geometry_of(const Scene& scene) {
  shape::Geometry geometry{{scene.vertices.begin(), scene.vertices.end()}};
  for (const auto& [corners, part] : scene.triangles) {
    geometry.triangles.push_back({corners[0].value, corners[1].value, corners[2].value});
  }
  return geometry;
}

Scene floor_of(const levels::Rectangle& rectangle, double height = 0) {
  levels::Builder builder;
  builder.floor(rectangle, height);
  return builder.finish();
}

Scene box(Vec3 base, Vec3 size) {
  levels::Builder builder;
  builder.box(base, size);
  return builder.finish();
}

// A gap from X 16 to 24, and a wall across the west bank. Tiles are 8 wide.
Pieces banks() {
  return {{"west", floor_of({0, 0, 16, 16})},
          {"east", floor_of({24, 0, 40, 16})},
          {"wall", box({4, 0, 8}, {0.4, 3, 16})}};
}

MeshSet baked(const Pieces& pieces, const Assignments& more = {}) {
  Config config = config_with({"grid.tile=32", "world.rebake=true"});
  for (const std::string& assignment : more) config.set(assignment);
  return MeshSet::load(MeshSource::memory(bake_scene(joined(pieces), config).meshes.to_bytes()));
}

std::string hash_of(const WorldView& world) { return summarize(*world.edited_mesh().mesh).hash; }

const shape::Geometry bridge = geometry_of(floor_of({15, 2, 25, 6}));
constexpr Vec3 behind_wall{2, 0, 4};
constexpr Vec3 west{10, 0, 4};
constexpr Vec3 east{30, 0, 4};

TEST(Geometry, IsAddedMovedAndRemovedByName) {
  World world(baked(banks()));
  const WorldView before = world.pin();
  const std::string original = hash_of(world);
  const EditResult added = world.add("bridge", bridge);
  EXPECT_EQ(added.version, 1);
  EXPECT_TRUE(std::ranges::count(added.tiles, TileKey{2, 0}) == 1 && added.tiles.size() <= 6);
  EXPECT_NEAR(world.find_path(west, east).length, 20, 1e-6);
  EXPECT_FALSE(before.reachable(west, east));

  world.add("bridge", geometry_of(floor_of({15, 10, 25, 14})), "planks");
  EXPECT_GT(world.find_path(west, east).length, 24);
  EXPECT_EQ(world.nearest({20, 0, 12}).value_or(SurfacePoint()).area, "planks");
  world.remove("bridge");
  EXPECT_EQ(hash_of(world), original);
  EXPECT_TRUE(world.edits().empty());
}

TEST(Geometry, OfTheBakedLevelIsRemovedByItsName) {
  World world(baked(banks()));
  EXPECT_FALSE(world.reachable(behind_wall, west));
  world.remove("wall");
  EXPECT_NEAR(world.find_path(behind_wall, west).length, 8, 1e-6);
  EXPECT_EQ(world.edits(), std::vector<WorldEdit>{{"wall"}});
  EXPECT_SAYS(error_of([&] { world.remove("wall"); }), "nothing named \"wall\"");
}

TEST(Geometry, AndAShapeOfItsNameTakeEachOthersPlace) {
  World world(baked(banks()));
  const shape::Box crate{west, {2, 2, 2}};
  world.apply({{{"thing", crate}, {"thing", bridge}}});
  EXPECT_NEAR(world.find_path(west, east).length, 20, 1e-6);
  world.add("thing", crate);
  EXPECT_FALSE(world.reachable({14, 0, 4}, east));

  // An obstacle only shares the name of a part of the level.
  world.apply({{{"wall", crate}, {"wall"}}});
  EXPECT_FALSE(world.reachable(behind_wall, {14, 0, 4}));
  EXPECT_EQ(world.edits(), (std::vector<WorldEdit>{{"thing", crate}}));
}

TEST(Geometry, BringsBackAnIslandThatWasTooSmall) {
  Pieces pieces = banks();
  pieces["jetty"] = floor_of({44, 4, 70, 5.1});
  World world(baked(pieces));
  EXPECT_FALSE(world.nearest({69, 0, 4.55}));
  world.add("plank", geometry_of(floor_of({39, 3, 45, 6})));
  EXPECT_TRUE(world.find_path(east, {69, 0, 4.55}));
  world.remove("plank");
  EXPECT_FALSE(world.nearest({69, 0, 4.55}));
}

TEST(Geometry, TakesABakedLinkWithItAndBringsItBack) {
  const MeshSet meshes = baked(banks(), {"links=[{name='ferry', from=[14,0,4], to=[26,0,4]}]"});
  const WorldEdit bank{"east", geometry_of(banks().at("east"))};
  World world(meshes);
  EXPECT_SAYS(world.remove("east").warnings.at(0), "\"ferry\" has lost the floor");
  world.apply({&bank, 1});
  EXPECT_TRUE(world.reachable(west, east));

  const std::vector<WorldEdit> both{{"east"}, {"ferry"}};
  EXPECT_TRUE(apply_edits(meshes, both).meshes.mesh()->links.empty());
  world.apply(both);
  world.apply({&bank, 1});
  EXPECT_FALSE(world.reachable(west, east));
}

TEST(Geometry, MayLeaveNoFloorAtAll) {
  for (const char* passes : {"passes.use=islands", "passes.use=jump-links,islands"}) {
    World world(baked(banks(), {passes}));
    world.apply({{{"west"}, {"east"}, {"wall"}}});
    EXPECT_TRUE(world.edited_mesh().mesh->polygons.empty());
    world.add("bridge", bridge);
    EXPECT_TRUE(world.find_path({17, 0, 4}, {23, 0, 4}));
  }
}

TEST(Geometry, ThatWouldMoveTheGridOfADistantLevelIsRefused) {
  Pieces pieces = banks();
  pieces["stray"] = floor_of({900'000, 0, 900'004, 4});
  World world(baked(pieces));
  world.remove("wall");
  EXPECT_SAYS(error_of([&] { world.remove("stray"); }), "move the level's middle");
}

TEST(Geometry, IsInTheFrameOfQueries) {
  Scene scene = joined(banks());
  for (Vec3& vertex : scene.vertices) vertex = Frame{Frame::Up::z}.to_level(vertex) * 100;
  World world(
      bake_scene(scene, config_with({"input.up=z", "input.scale=0.01", "world.rebake=true"}))
          .meshes);
  shape::Geometry turned = bridge;
  for (Vec3& vertex : turned.vertices) vertex = world.frame().to_level(vertex);
  world.add("bridge", turned);
  EXPECT_NEAR(world.find_path({10, -4, 0}, {30, -4, 0}).length, 20, 1e-6);
}

TEST(Geometry, IsRefusedWithTheSettingThatItNeeds) {
  World world(baked(banks(), {"world.rebake=false"}));
  EXPECT_FALSE(world.takes_geometry());
  EXPECT_SAYS(error_of([&] { world.add("bridge", bridge); }), "world.rebake = true");
  EXPECT_SAYS(error_of([&] { world.remove("wall"); }), "world.rebake = true");
  EXPECT_SAYS(error_of([] { baked(banks(), {"grid.tile=0"}); }), "world.rebake needs tiles");
}

TEST(Geometry, ThatIsBadOrTooLargeChangesNothing) {
  World world(baked(banks()));
  const auto refusal = [&](const WorldEdit& edit, std::uint64_t budget = UINT64_MAX) {
    return error_of([&] { world.apply({{{"bridge", bridge}, edit}}, {.budget = budget}); });
  };
  EXPECT_SAYS(refusal({"bad", shape::Geometry{{{}, {}}, {{0, 1, 2}}}}),
              "edits[1]: the edit \"bad\": geometry.triangles");
  EXPECT_SAYS(refusal({"lit", bridge, "", {"lit"}}), "takes no tags");
  EXPECT_SAYS(refusal({"nothing"}), "edits[1]: there is nothing named");
  EXPECT_SAYS(refusal({"sea", geometry_of(floor_of({0, 0, 1e9, 1e9}))}), "cells of grid.cell");
  EXPECT_SAYS(refusal({"sea", geometry_of(floor_of({0, 0, 5000, 5000}))}, 200'000'000), "limit");
  EXPECT_EQ(world.version(), 0);
  EXPECT_FALSE(world.reachable(west, east));

  shape::Geometry ceiling = bridge;
  for (auto& triangle : ceiling.triangles) std::swap(triangle[0], triangle[1]);
  EXPECT_SAYS(world.add("bridge", ceiling).warnings.at(0), "faces down");
}

TEST(Geometry, GoesToAllAgentsOrToNone) {
  const MeshSet meshes = baked(banks(), {"agents.ogre.radius=1.2"});
  std::vector worlds{World(meshes), World(meshes, {}, "ogre")};
  apply_to_all(worlds, {{{"bridge", bridge}}});
  for (const World& world : worlds) EXPECT_TRUE(world.find_path(west, east));

  worlds.front().add("crate", shape::Box{west, {1, 1, 1}});
  EXPECT_THROW(apply_to_all(worlds, {{{"bridge"}, {"crate"}}}), Error);
  EXPECT_TRUE(worlds.front().find_path({14, 0, 4}, east));
}

TEST(Geometry, ThatIsSavedCanBeEditedAndReusedAgain) {
  Pieces pieces = banks();
  const MeshSet edited =
      apply_edits(baked(pieces), parse_edits(edits_to_json({{{"bridge", bridge}, {"wall"}}})))
          .meshes;
  const MeshSet saved = MeshSet::load(MeshSource::memory(edited.to_bytes()));
  pieces.erase("wall");
  const std::string without_bridge = hash_of(World(baked(pieces)));
  pieces["bridge"] = floor_of({15, 2, 25, 6});
  const BakeResult plain =
      bake_scene(joined(pieces), config_with({"grid.tile=32"}), {.reuse = &saved});
  EXPECT_EQ(plain.tiles.baked, 0);

  World world(saved);
  EXPECT_EQ(hash_of(world), hash_of(World(baked(pieces))));
  world.remove("bridge");
  EXPECT_EQ(hash_of(world), without_bridge);
  EXPECT_FALSE(World(apply_edits(saved, {{{"crate", shape::Box{west, {1, 1, 1}}}}}).meshes)
                   .takes_geometry());
}

TEST(Geometry, IsBakedOnOtherThreadsInOrderWhileQueriesGoOn) {
  World world(baked(banks()));
  std::atomic<bool> is_done = false;
  std::thread reader([&] {
    while (!is_done) {
      const Path path = world.find_path(west, east);
      EXPECT_EQ(static_cast<bool>(path), path.version % 2 == 1);
    }
  });
  std::vector<std::future<EditResult>> pending;
  pending.reserve(7);
  for (int i = 0; i < 7; ++i) {
    pending.push_back(
        world.apply_async({i % 2 == 0 ? WorldEdit{"bridge", bridge} : WorldEdit{"bridge"}}));
  }
  EXPECT_EQ(world.remove("bridge").version, 8);
  for (std::uint64_t version = 0; auto& each : pending) EXPECT_EQ(each.get().version, ++version);
  EXPECT_THROW(world.apply_async({{"bridge"}}).get(), Error);
  is_done = true;
  reader.join();
}

// Each planner finds what it finds on the plain bake, or much the same if it follows the tiles.
void expect_same_answers(const World& world, const World& plain, ChangingLevel& level) {
  for (const InstalledPlugin& planner : list_plugins("planner").plugins) {
    const Vec3 from = level.place();
    const Vec3 to = level.place();
    const PathOptions options{.planner = planner.info.name};
    Path path;
    Path expected;
    ASSERT_EQ(
        error_of([&] { path = world.find_path(from, to, options); }) == "nothing was thrown",
        error_of([&] { expected = plain.find_path(from, to, options); }) == "nothing was thrown");
    ASSERT_EQ(path.status, expected.status) << planner.info.name;
    EXPECT_NEAR(path.cost, expected.cost,
                expected.cost * (planner.info.has(Capability::follows_tiles) ? 0.2 : 1e-9))
        << planner.info.name;
    EXPECT_EQ(plain.check_path(path).holds, plain.check_path(expected).holds) << planner.info.name;
  }
}

TEST(Geometry, GivesTheHashOfAPlainBakeAfterRandomChanges) {
  for (int round = 0; round < rounds(16); ++round) {
    ChangingLevel level(seed_from(200 + round));
    SCOPED_TRACE(testing::PrintToString(level.settings()));
    const Config config = config_with(level.settings()).set("world.rebake=true");
    const MeshSet meshes =
        MeshSet::load(MeshSource::memory(bake_scene(level.scene(), config).meshes.to_bytes()));
    const std::string agent = meshes.meshes.back()->agent.name;
    std::vector<WorldEdit> shapes{
        {"gate", shape::Box{level.place(), {5, 2, 0.5}, 30}},
        {"lamp", shape::Cylinder{level.place() - Vec3{0, 1, 0}, 3, 2}, "", {"lit"}}};
    if (round % 2 == 0) shapes.push_back({"rope", shape::Link{level.place(), level.place()}});
    World world(meshes, {}, agent, {shapes});
    for (int step = 0; step < 8; ++step) {
      std::vector<WorldEdit> edits;
      for (int count = 0; count <= step % 3; ++count) {
        const std::string name = level.change();
        edits.push_back({name});
        if (level.pieces().contains(name))
          edits.back().shape = geometry_of(level.pieces().at(name));
      }
      SCOPED_TRACE(testing::Message()
                   << "round " << round << ", step " << step << ": " << edits.back().name);
      world.apply(edits);
      const World plain(bake_scene(level.scene(), config).meshes, {}, agent, {shapes});
      ASSERT_EQ(hash_of(world), hash_of(plain));
      if (step % 4 != 3) continue;
      expect_same_answers(world, plain, level);
      EXPECT_EQ(hash_of(World(meshes, {}, agent, {world.edits()})), hash_of(plain));
      EXPECT_EQ(summarize(*apply_edits(meshes, world.edits()).meshes.mesh(agent)).hash,
                hash_of(plain));
    }
  }
}

}  // namespace
}  // namespace navkiln::test
