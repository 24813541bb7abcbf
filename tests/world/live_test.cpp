#include <gtest/gtest.h>

#include <atomic>
#include <navkiln/world.hpp>
#include <thread>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"

namespace navkiln::test {
namespace {

constexpr Vec3 west{1, 0, 1};
constexpr Vec3 east{39, 0, 1};
const shape::Box wall{{20, 1, 5}, {1, 2, 12}};
const shape::Box stub{{20, 1, 0}, {1, 2, 8}};
const shape::Prism road{{{0, 6}, {40, 6}, {40, 8}, {0, 8}}, -1, 1};

MeshSet meshes_of(const std::vector<PolygonSketch>& polygons, Frame frame = {}) {
  NavMesh mesh = mesh_of(polygons);
  mesh.agent.radius = 0.5;
  mesh.agent.height = 2;
  return set_of(std::move(mesh), frame);
}

MeshSet hall() { return meshes_of({rectangle(0, 0, 10, 10), rectangle(10, 0, 40, 10)}); }

std::string hash_of(const WorldView& world) { return summarize(*world.edited_mesh().mesh).hash; }

TEST(LiveWorld, TakesAMarkedRoadAtEachQuerysOwnCosts) {
  World world(hall());
  world.add("road", road, "road");
  const Path path = world.find_path(west, east, {.costs = {{"road", 0.1}}});
  EXPECT_NEAR(path.cost, 3.8 + 10 * std::sqrt(0.99), 1e-3);
  EXPECT_EQ(world.find_path(west, east).cost, 38);
  EXPECT_FALSE(world.reachable(west, {1, 0, 9}, {.costs = {{"road", infinity}}}));
  EXPECT_THROW((void)world.find_path(west, east, {.costs = {{"road", -1}}}), Error);
}

TEST(LiveWorld, TakesAOneWayLinkOneWay) {
  World world(meshes_of({rectangle(0, 0, 4, 4), rectangle(104, 0, 108, 4)}));
  world.add("zip", shape::Link{{3, 0, 1}, {105, 0, 1}, false, 20}, "zipline");
  const Vec3 far{107, 0, 1};
  const Path path = world.find_path(west, far, {.polygons = true});
  EXPECT_EQ(path.points, (std::vector<Vec3>{west, {3, 0, 1}, {105, 0, 1}, far}));
  EXPECT_EQ(path.links, (std::vector<PathLink>{{"zip", "zipline", 1}}));
  EXPECT_EQ(path.cost, 24);
  EXPECT_EQ(path.polygons.size(), 2);
  EXPECT_EQ(world.find_path(far, west).status, PathStatus::unreachable);
  EXPECT_FALSE(world.reachable(west, far, {.costs = {{"zipline", infinity}}}));
  EXPECT_SAYS(error_of([&] { (void)world.find_path(west, far, {.planner = "polyanya"}); }),
              "cannot take links");
  EXPECT_TRUE(world.check_path(path));
  world.remove("zip");
  EXPECT_EQ(world.check_path(path).good_points, 2);
}

TEST(LiveWorld, EveryPlannerFollowsEdits) {
  World world(hall());
  const std::string first = hash_of(world);
  for (const char* name : {"astar", "dijkstra", "decomposition", "polyanya", "hub-labels"}) {
    const PathOptions options{.planner = name, .polygons = true};
    const Path straight = world.find_path(west, east, options);
    world.add("wall", stub);
    const Path round = world.find_path(west, east, options);
    EXPECT_NEAR(round.length, 38.64, 0.1) << name;
    EXPECT_TRUE(world.check_path(round)) << name;
    EXPECT_FALSE(world.check_path(straight)) << name;
    world.add("wall", wall);
    EXPECT_EQ(world.find_path(west, east, options).status, PathStatus::unreachable) << name;
    world.remove("wall");
    EXPECT_EQ(world.find_path(west, east, options).length, 38) << name;
  }
  EXPECT_EQ(hash_of(world), first);
  EXPECT_SAYS(error_of([&] { world.prepare("./astar.so"); }), "never a file");
}

TEST(LiveWorld, AppliesEditsWholeOrNotAtAllAndKeepsInstancesApart) {
  World world(hall());
  const WorldView before = world.pin();
  const World other = world.instance();
  for (const WorldEdit& bad : {WorldEdit{"no such thing"}, WorldEdit{"wall", shape::Box{}}}) {
    const std::vector<WorldEdit> edits{{"wall", wall}, bad, {"road", road}};
    EXPECT_SAYS(error_of([&] { world.apply(edits); }), "edits[1]: ");
  }
  EXPECT_SAYS(error_of([&] { world.add("flat", shape::Box{}); }), "box.size");
  EXPECT_EQ(world.add("wall", wall).version, 1);
  EXPECT_FALSE(world.reachable(west, east));
  EXPECT_TRUE(before.find_path(west, east) && other.find_path(west, east));
}

TEST(LiveWorld, ReadsBackItsEditsAsGivenInAnyFrame) {
  const Frame z_up{Frame::Up::z};
  const std::vector<WorldEdit> edits = parse_edits(R"([
    {"add": "crate", "box": {"centre": [4, -4, 1], "size": [2, 1, 2], "yaw": 30}},
    {"add": "barrel", "cylinder": {"base": [9, -2, 0], "radius": 0.5, "height": 1.2}},
    {"add": "bog", "prism": {"outline": [[0, 0], [6, 0], [3, -5]], "bottom": -1, "top": 1}, "area": "mud"},
    {"add": "zip", "link": {"from": [1, -9, 0], "to": [30, -5, 0], "cost": 2}}])");
  const World world(meshes_of({rectangle(0, 0, 40, 10)}, z_up), {}, "default", {.edits = edits});
  EXPECT_EQ(parse_edits(edits_to_json(world.edits())), edits);
  EXPECT_FALSE(world.height({4, -4, 0}));
  EXPECT_EQ(world.nearest({3, -1, 0})->area, "mud");
  EXPECT_SAYS(error_of([] { parse_edits(R"([{"add": "a", "box": {"center": 1}}])"); }),
              "edits[0].box has no key \"center\"");
}

TEST(LiveWorld, GoesAsFarAsItCanOrMay) {
  World world(hall());
  world.add("wall", wall);
  const Path partial = world.find_path(west, east, {.partial = true});
  EXPECT_EQ(partial.status, PathStatus::partial);
  EXPECT_NEAR(distance(partial.points.back(), {19, 0, 1}), 0, 0.05);
  const std::vector<Vec3> goals{{22, 0, 1}, west, {99, 0, 0}, {9, 0, 9}};
  EXPECT_EQ(world.find_path_to_nearest({18, 0, 1}, goals).goal, 3);

  world.add("wall", stub);
  const Path whole = world.find_path(west, east, {.trace = true});
  EXPECT_EQ(whole.trace.size(), whole.expanded);
  EXPECT_TRUE(world.find_path(west, east, {.budget = whole.expanded}));
  EXPECT_EQ(world.find_path(west, east, {.budget = 1}).status, PathStatus::over_budget);
  for (const Path& path : world.find_paths(std::vector<PathQuery>(50, {west, east}))) {
    EXPECT_EQ(path.points, whole.points);
  }
}

TEST(LiveWorld, FollowsTheGroundOverARidge) {
  const World world(meshes_of({{{{0, 0, 0}, {0, 0, 4}, {4, 3, 4}, {4, 3, 0}}},
                               {{{4, 3, 0}, {4, 3, 4}, {8, 0, 4}, {8, 0, 0}}}}));
  const Path path = world.find_path({0, 0, 1}, {8, 0, 1}, {.follow_ground = true});
  EXPECT_EQ(path.points, (std::vector<Vec3>{{0, 0, 1}, {4, 3, 1}, {8, 0, 1}}));
  EXPECT_EQ(path.length, 10);
  EXPECT_EQ(world.height({2, 0, 2}), 1.5);
}

TEST(LiveWorld, StopsAtAndSlidesAlongWalls) {
  const World world(hall());
  EXPECT_FALSE(world.raycast({0, 0, 0}, {40, 0, 0})->wall);
  const WallPoint hit = world.raycast({8, 0, 4}, {16, 0, -4})->wall.value();
  EXPECT_NEAR(distance(hit.point, {12, 0, 0}), 0, 1e-9);
  EXPECT_EQ(hit.normal, (Vec3{0, 0, 1}));
  EXPECT_NEAR(distance(world.move({8, 0, 4}, {16, 0, -4})->end.position, {16, 0, 0}), 0, 1e-9);
  EXPECT_NEAR(distance(world.move({30, 0, 4}, {50, 0, -4})->end.position, {40, 0, 0}), 0, 1e-9);
  EXPECT_EQ(world.nearest_wall({11, 0, 7})->distance, 3);
  EXPECT_FALSE(world.nearest_wall({11, 0, 7}, 2.9));
}

// No bake makes such polygons, but a file can hold them.
TEST(LiveWorld, EndsASlideBetweenTheWallsOfTangledPolygons) {
  const Vec3 far_x{32768, 0, 12};
  const Vec3 far_z{8, 0, 131072};
  NavMesh mesh = mesh_of({{{{0, 0, 0}, far_x, {4, 0, 8}, {4, 0, 3}}},
                          {{far_x, {12, 0, 2}, {8, 0, 8}, {4, 0, 8}}},
                          {{{12, 0, 2}, {12, 0, 10}, far_z, {8, 0, 8}}},
                          {{{12, 0, 10}, {0, 0, 0}, {4, 0, 3}, far_z}}});
  // The first polygon's detail is out of the crate's reach.
  for (const TriangleId triangle : mesh.surface.of_polygon[PolygonId(0)]) {
    for (PointId& point : mesh.surface.triangles[triangle])
      point = mesh.surface.points.add(mesh.surface.points[point] + Vec3{0, 50, 0});
  }
  mesh.agent.radius = 0.5;
  mesh.agent.height = 2;
  const Vec3 from = mesh.centre(PolygonId(0));
  const Vec3 to = mesh.centre(PolygonId(3));
  World world(set_of(mesh));
  world.add("crate", shape::Box{from, {1, 2, 1}, 30});
  EXPECT_LT(ground_distance(world.move(from, to)->end.position, to), ground_distance(from, to));
}

TEST(LiveWorld, DrawsSeededUniformPoints) {
  World world(hall());
  int in_first_quarter = 0;
  for (const auto& point : world.random_points(4000)) in_first_quarter += point.position.x < 10;
  EXPECT_NEAR(in_first_quarter, 1000, 100);
  EXPECT_EQ(world.random_points(1, {.seed = 5})[0].position,
            world.random_points(1, {.seed = 5})[0].position);

  world.add("wall", wall);
  const Vec3 centre{18, 0, 1};
  const auto points = world.random_points(500, {.centre = centre, .radius = 5, .reachable = true});
  EXPECT_EQ(points.size(), 500);
  for (const auto& point : points) {
    EXPECT_TRUE(distance(point.position, centre) < 5 && point.position.x < 20);
  }
  EXPECT_TRUE(world.random_points(1, {.centre = Vec3{5, 9, 5}, .radius = 2}).empty());
}

TEST(LiveWorld, UsesPreparedDataOnlyForItsMeshAndPlanner) {
  const ScratchDir dir;
  const Config labels = Config().set("planner.use=hub-labels");
  const WorldOptions saved{{{"stub", stub}}, dir / "hall.prepared"};
  const World first(hall(), labels, "default", {saved.edits});
  first.save_prepared(saved.prepared);
  EXPECT_EQ(World(hall(), labels, "default", saved).find_path(west, east).points,
            first.find_path(west, east).points);
  EXPECT_SAYS(error_of([&] { const World bare(hall(), labels, "default", {{}, saved.prepared}); }),
              "another mesh");
  const Config other = Config().set("planner.use=polyanya");
  EXPECT_SAYS(error_of([&] { const World wrong(hall(), other, "default", saved); }),
              "another planner");

  // One that saves nothing takes its file with any mesh, as a server that starts with edits needs.
  World(hall()).save_prepared(saved.prepared);
  const MeshSet edited = apply_edits(hall(), saved.edits).meshes;
  EXPECT_TRUE(World(edited, {}, "default", {.prepared = saved.prepared}).find_path(west, east));
}

// Each version moves both walls to places that its number gives, so a mixture would show.
TEST(LiveWorld, AnswersEightThreadsWithWholeVersionsWhileOneEdits) {
  const auto walls_of = [](std::uint64_t version) {
    const auto shift = static_cast<double>(version % 5);
    return std::vector<WorldEdit>{{"a", shape::Box{{9 + shift, 1, 0}, {1, 2, 8 + shift}}},
                                  {"b", shape::Box{{30 - shift, 1, 0}, {1, 2, 12 - shift}}}};
  };
  const std::array<PathOptions, 2> options{{{}, {.planner = "polyanya"}}};
  World world(hall(), {}, "default", {.edits = walls_of(1)});
  std::array<std::array<double, 2>, 5> lengths{};
  for (std::size_t i = 0; i < 10; ++i) {
    const World alone(hall(), {}, "default", {.edits = walls_of(i / 2)});
    lengths[i / 2][i % 2] = alone.find_path(west, east, options[i % 2]).length;
  }

  std::atomic<int> answers = 0;
  const auto ask = [&](const std::stop_token& stop) {
    for (std::size_t i = 0; !stop.stop_requested(); ++i) {
      const Path path = world.find_path(west, east, options[i % 2]);
      EXPECT_NEAR(path.length, lengths[path.version % 5][i % 2], 1e-6);
      const WorldView pinned = world.pin();
      EXPECT_TRUE(pinned.check_path(pinned.find_path(west, east)));
      answers.fetch_add(1, std::memory_order_relaxed);
      std::this_thread::yield();
    }
  };
  std::vector<std::jthread> readers(8);
  for (std::jthread& reader : readers) reader = std::jthread(ask);
  for (int version = 2; version < 200; ++version) {
    EXPECT_EQ(world.apply(walls_of(version)).version, version);
    while (answers.load(std::memory_order_relaxed) < 8 * version) std::this_thread::yield();
  }
}

}  // namespace
}  // namespace navkiln::test
