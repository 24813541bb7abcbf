#include <atomic>
#include <navkiln/plugins.hpp>
#include <thread>

#include "builder.hpp"
#include "levels.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"
#include "support/meshes.hpp"
#include "swapping.hpp"

namespace navkiln::test {
namespace {

constexpr TileGrid grid{10};
constexpr Vec3 west{5, 0, 5};
constexpr Vec3 east{25, 0, 5};
constexpr Vec3 middle{15, 0, 5};

// Squares of the grid, in its order.
MeshSet squares_at(const std::set<TileKey>& keys) {
  std::vector<PolygonSketch> polygons;
  for (const TileKey key : keys) {
    const auto [low, high] = grid.square(key);
    polygons.push_back(rectangle(low.x, low.z, high.x, high.z));
  }
  NavMesh mesh = mesh_of(polygons);
  mesh.agent.radius = 0.5;
  mesh.agent.height = 2;
  return set_of(std::move(mesh));
}

MeshSet banks() { return squares_at({{0, 0}, {2, 0}}); }
MeshSet bridged() { return squares_at({{0, 0}, {1, 0}, {2, 0}}); }

TileSwap bridge(const MeshSet& whole = bridged()) {
  return {grid, {tiles_of(*whole.mesh(), grid).at({1, 0})}};
}
TileSwap no_bridge() { return {grid, {empty_tile({1, 0})}}; }

TileSwap links(std::vector<Link> all) {
  return {.links = std::make_shared<const std::vector<Link>>(std::move(all))};
}

TEST(Swaps, PartAndJoinTheNeighboursOfATile) {
  World world(bridged());
  const World twin = world.instance();
  apply(world, no_bridge());
  EXPECT_FALSE(world.reachable(west, east));
  EXPECT_EQ(hash_of(world), hash_of(World(banks())));
  EXPECT_TRUE(twin.reachable(west, east));
  apply(world, bridge());
  EXPECT_EQ(world.find_path(west, east).length, 20);
  EXPECT_EQ(hash_of(world), hash_of(twin));
  EXPECT_EQ(world.mesh().polygons.size(), 3);
}

// The first two touch at a corner alone, so each has a vertex of its own there at first.
TEST(Swaps, WeldTheVerticesOfTilesThatALaterOneJoins) {
  const MeshSet whole = squares_at({{0, 0}, {1, 0}, {1, 1}});
  const Tiles tiles = tiles_of(*whole.mesh(), grid);
  const WorldOptions crate{{{"crate", shape::Box{{8, 1, 10}, {1, 2, 1}}}}};
  World world(emptied(whole), {}, "default", crate);
  for (const TileKey key : {TileKey{0, 0}, {1, 1}, {1, 0}}) apply(world, {grid, {tiles.at(key)}});
  expect_sound(world);
  EXPECT_EQ(hash_of(world), hash_of(World(whole, {}, "default", crate)));
}

TEST(Swaps, JoinPolygonsWhoseSquaresDoNotTouch) {
  const MeshSet whole = bridged();
  constexpr TileGrid fine{1};
  World world(emptied(whole));
  for (const auto& [key, tile] : tiles_of(*whole.mesh(), fine)) apply(world, {fine, {tile}});
  EXPECT_EQ(world.find_path({1, 0, 1}, {29, 0, 1}).length, 28);
  EXPECT_EQ(hash_of(world), hash_of(World(whole)));
}

TEST(Swaps, CarveATileFarFromTheOriginalAsAWorldThatStartedWithIt) {
  const MeshSet whole = squares_at({{0, 0}, {100'000'000, 0}});
  const WorldOptions barrels{
      {{"near", shape::Cylinder{west, 1, 2}}, {"far", shape::Cylinder{{1e9 + 5, 0, 5}, 1, 2}}}};
  const MeshSet near = squares_at({{0, 0}});
  World world(near, {}, "default", barrels);
  apply(world, swap_between(*near.mesh(), *whole.mesh(), grid));
  expect_sound(world);
  EXPECT_EQ(hash_of(world), hash_of(World(whole, {}, "default", barrels)));
  EXPECT_NEAR(world.find_path({1e9 + 1, 0, 5}, {1e9 + 9, 0, 5}).length, 8.6, 0.1);
}

// From the pit the plank is too high a step, and so it blocks the ramp at its other end too.
TEST(Swaps, CarveAnObstacleAgainWhereItIsNoLongerSteppedOver) {
  const auto terrace = [](bool has_pit) {
    std::vector<PolygonSketch> polygons{{{{0, -3, 0}, {0, -3, 10}, {6, 0, 10}, {6, 0, 0}}},
                                        rectangle(6, 0, 8, 10),
                                        rectangle(8, 0, 10, 10)};
    if (has_pit) polygons.push_back({{{10, -1, 0}, {10, -1, 10}, {20, -1, 10}, {20, -1, 0}}});
    NavMesh mesh = mesh_of(polygons);
    mesh.agent = {.name = "default", .radius = 0.5, .height = 2, .climb = 0.4, .slope = 45};
    return set_of(std::move(mesh));
  };
  const WorldOptions plank{{{"plank", shape::Box{{9, 0.15, 5}, {6, 0.3, 1}}}}};
  World world(terrace(false), {}, "default", plank);
  EXPECT_TRUE(world.height({5.6, 0, 5}, {.snap = Snap{0, 0.5}}));
  apply(world, swap_between(world.mesh(), *terrace(true).mesh(), grid));
  EXPECT_FALSE(world.height({5.6, 0, 5}, {.snap = Snap{0, 0.5}}));
  EXPECT_EQ(hash_of(world), hash_of(World(terrace(true), {}, "default", plank)));
}

TEST(Swaps, LeaveNothingBehindOnceTheTilesAreGone) {
  const MeshSet whole = bridged();
  World world(emptied(whole));
  world.add("crate", shape::Box{{10, 1, 5}, {1, 2, 1}});
  std::weak_ptr<const MeshTile> watched;
  for (int round = 0; round < 50; ++round) {
    const TileSwap swap = swap_between(world.mesh(), *whole.mesh(), grid);
    watched = swap.tiles.front();
    EXPECT_LT(apply(world, swap)->mesh().mesh().corners.size(), 200);
  }
  const auto last =
      apply(world, {grid, {empty_tile({0, 0}), empty_tile({1, 0}), empty_tile({2, 0})}});
  EXPECT_TRUE(watched.expired());
  EXPECT_FALSE(last->mesh().has_swapped_tiles());
  const MeshView& view = last->mesh().mesh();
  EXPECT_EQ(view.polygons.size() + view.corners.size() + view.vertices.size(), 0);
  EXPECT_EQ(last->mesh().island_limit(), 0);
}

TEST(Swaps, AttachALinkWhileBothItsEndsHaveFloor) {
  World world(banks());
  world.add("plank", shape::Link{west, middle});
  world.add("rope", shape::Link{east, middle + Vec3{1, 0, 0}});
  MeshTile island = *bridge().tiles.front();
  island.portals.clear();
  apply(world, {grid, {std::make_shared<const MeshTile>(island)}});
  EXPECT_EQ(world.find_path(west, east).links.size(), 2);
  EXPECT_SAYS(apply(world, no_bridge())->warnings().at(0), "\"plank\" is off the mesh");
  EXPECT_FALSE(world.reachable(west, east));
}

TEST(Swaps, KeepABakedLinkRemovedThoughItGoesAndComesAgain) {
  World world(banks());
  const Link rope{.name = "rope", .from = west, .to = east, .area = "zipline"};
  apply(world, links({rope}));
  EXPECT_EQ(world.find_path(west, east).links.at(0).area, "zipline");
  EXPECT_THAT(world.edits(), testing::IsEmpty());
  world.remove("rope");
  apply(world, links({}));
  EXPECT_THAT(world.edits(), testing::IsEmpty());
  apply(world, links({rope}));
  EXPECT_FALSE(world.reachable(west, east));
  EXPECT_EQ(world.edits(), std::vector<WorldEdit>{{"rope"}});
}

TEST(Swaps, BringAreaTypesAndAttributesByName) {
  NavMesh muddy = *bridged().mesh();
  muddy.polygons[PolygonId(1)].area = muddy.add_area("mud");
  muddy.attributes["cover"] = {0, 0.7, 0};
  World world(banks());
  apply(world, bridge(set_of(muddy)));
  const PathOptions dear{.costs = {{"mud", 3}}};
  EXPECT_NEAR(world.find_path(west, east, dear).cost, 40, 1e-9);
  const SurfacePoint point = world.nearest(middle).value();
  EXPECT_FALSE(point.origin.valid());
  EXPECT_EQ(world.attribute("cover", point), 0.7);
  EXPECT_EQ(world.attribute("cover", world.nearest(west).value()), 0);
  EXPECT_SAYS(error_of([&] { (void)world.attribute("cove", point); }), "did you mean \"cover\"");

  // With the mud gone, a planner that knows no costs may search again.
  apply(world, bridge());
  EXPECT_TRUE(world.find_path(west, east, {.costs = dear.costs, .planner = "polyanya"}));
  apply(world, no_bridge());
  EXPECT_SAYS(error_of([&] { (void)world.attribute("cover", point); }), "no ground at (15, 0, 5)");
}

TEST(Swaps, LetAPlaceAndAPathOfAnEarlierVersionBeUsed) {
  World world(bridged());
  const SurfacePoint place = world.nearest(middle).value();
  const Path path = world.find_path(west, east);
  apply(world, bridge());
  EXPECT_EQ(world.move(place, east)->end.position, east);
  EXPECT_TRUE(world.check_path(path));
  const auto points = world.random_points(5, {.centre = middle, .radius = 2});
  EXPECT_EQ(points.size(), 5);
  apply(world, no_bridge());
  EXPECT_FALSE(world.move(place, east));
  EXPECT_FALSE(world.move(points.at(0), east));
  EXPECT_FALSE(world.check_path(path));
}

TEST(Swaps, ChangeNothingIfAnythingIsRefused) {
  World world(banks());
  apply(world, bridge());
  const auto refusal = [&](const TileSwap& swap, const std::vector<WorldEdit>& edits = {}) {
    return error_of([&] { apply(world, swap, edits); });
  };
  EXPECT_SAYS(refusal(no_bridge(), {{"ghost"}}), "nothing named \"ghost\"");
  EXPECT_SAYS(refusal({{0}, no_bridge().tiles}), "side is 0");
  EXPECT_SAYS(refusal({{5}, no_bridge().tiles}), "those in the world is 10");
  EXPECT_SAYS(refusal({grid, {nullptr}}), "is missing");
  EXPECT_SAYS(refusal({grid, {empty_tile({1, 0}), empty_tile({1, 0})}}),
              "(1, 0) is in the swap twice");
  EXPECT_SAYS(refusal(links({{.name = "rope"}, {.name = "rope"}})), "no name of its own");
  EXPECT_EQ(world.version(), 1);
  EXPECT_TRUE(world.reachable(west, east));
}

// The bridge joins the tips of a horseshoe, each of which was a dead end.
TEST(Swaps, LeaveEveryPlannerAndSmootherRight) {
  std::set<TileKey> keys{{1, 6}};
  for (std::int64_t z = 0; z <= 6; ++z) keys.insert({{0, z}, {2, z}});
  const MeshSet horseshoe = squares_at(keys);
  const Vec3 from{5, 0, 15};
  const Vec3 to{25, 0, 15};
  int tried = 0;
  for (const InstalledPlugin& plugin : list_plugins().plugins) {
    if (plugin.stage != "planner" && plugin.stage != "smoother") continue;
    SCOPED_TRACE(plugin.info.name);
    const Config config = config_with({plugin.stage + ".use=" + plugin.info.name});
    World world(horseshoe, config);
    apply(world, bridge());
    EXPECT_NEAR(world.find_path(from, to, {.polygons = true}).length, 28, 7);
    apply(world, no_bridge());
    EXPECT_GT(world.find_path(from, to, {.polygons = true}).length, 100);

    World streamed(emptied(horseshoe), config);
    apply(streamed, swap_between(streamed.mesh(), *bridged().mesh(), grid));
    EXPECT_NEAR(streamed.find_path(west, east, {.polygons = true}).length, 20, 2);
    ++tried;
  }
  EXPECT_GE(tried, 10);
}

TEST(Swaps, KeepMostOfTheLandmarksWorth) {
  const levels::Town town = levels::town(120, 1);
  const MeshSet meshes =
      bake_scene(town.scene, config_with({"grid.cell=0.25", "grid.tile=64"})).meshes;
  const auto nodes_in = [&](const World& world) {
    std::uint64_t nodes = 0;
    for (std::size_t i = 0; i < town.places.size(); ++i) {
      nodes +=
          world.find_path(town.places[i], town.places[(7 * i + 50) % town.places.size()]).expanded;
    }
    return nodes;
  };
  World world(meshes);
  apply(world, {{16}, {tiles_of(*meshes.mesh(), {16}).at({2, 3})}});
  const World blind(meshes, config_with({"planner.astar.heuristic=euclidean"}));
  const std::uint64_t at_first = nodes_in(World(meshes));
  EXPECT_LT(nodes_in(world), at_first + (nodes_in(blind) - at_first) / 4);
}

TEST(Swaps, LetThreadsQueryMeanwhile) {
  World world(bridged());
  world.add("crate", shape::Box{{10, 1, 1}, {1, 2, 1}});
  std::atomic<bool> done = false;
  std::atomic<int> answers = 0;
  const auto read = [&] {
    while (!done) {
      const Path path = world.find_path(west, east);
      EXPECT_EQ(path.status, path.version % 2 == 1 ? PathStatus::ok : PathStatus::unreachable);
      ++answers;
    }
  };
  const std::array readers{std::jthread(read), std::jthread(read)};
  const std::array swaps{no_bridge(), bridge()};
  for (std::size_t i = 0; i < 200 || answers < 200; ++i) apply(world, swaps[i % 2]);
  done = true;
}

}  // namespace
}  // namespace navkiln::test
