// Holds the default planner to `dijkstra` where the cheapest way does not head for the goal.

#include <gtest/gtest.h>

#include <algorithm>

#include "builder.hpp"
#include "levels.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

Scene open_floor(double size) {
  levels::Builder builder;
  builder.floor({0, 0, size, size});
  return builder.finish();
}

TEST(Links, ATeleporterBesideTheStraightWayIsTaken) {
  World world(bake_scene(open_floor(60), {}).meshes);
  world.add("teleporter", shape::Link{.from = {10, 0, 33}, .to = {45, 0, 35}, .cost = 1});
  for (const char* planner : {"astar", "dijkstra"}) {
    const Path path = world.find_path({7, 0, 29}, {48, 0, 31}, {.planner = planner});
    EXPECT_EQ(path.links.size(), 1) << planner;
    EXPECT_NEAR(path.cost, 11, 1e-9) << planner;
  }
}

TEST(Links, OneJustBehindALongPortalIsTakenFarFromItsMiddle) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 100, 1000), rectangle(100, 0, 200, 1000)});
  mesh.links = {{.name = "near", .from = {101, 0, 330}, .to = {21, 0, 900}, .cost = 0},
                {.name = "far", .from = {89, 0, 330}, .to = {21, 0, 900}, .cost = 0}};
  const World world(set_of(mesh));
  for (const char* planner : {"astar", "dijkstra"}) {
    EXPECT_NEAR(world.find_path({99, 0, 330}, {20, 0, 900}, {.planner = planner}).cost, 3, 1e-9)
        << planner;
  }
}

TEST(Links, OneThatIsOutOfTheWayChangesNeitherThePathNorTheWork) {
  const World plain(bake_scene(levels::pillar_field(60, 40, 1).scene, {}).meshes);
  World linked = plain.instance();
  linked.add("hop", shape::Link{.from = {58.8, 0, 1}, .to = {59, 0, 1}});
  const Path expected = plain.find_path({1, 0, 1}, {30, 0, 59});
  const Path path = linked.find_path({1, 0, 1}, {30, 0, 59});
  EXPECT_GT(expected.expanded, 0);
  EXPECT_EQ(path.expanded, expected.expanded);
  EXPECT_EQ(path.points, expected.points);
}

// Teleporters, links that cost their length, and short ones, which often stay in one polygon.
void add_random_links(World& world, std::size_t count, levels::Random& random) {
  std::vector<WorldEdit> edits;
  for (const SurfacePoint& from : world.random_points(count, {.seed = random.bits()})) {
    const double reach = random.chance(0.3) ? 5 : infinity;
    const std::vector<SurfacePoint> to =
        world.random_points(1, {.seed = random.bits(), .centre = from.position, .radius = reach});
    shape::Link link{from.position, to.at(0).position, random.chance(0.5)};
    if (random.chance(0.7)) link.cost = random.chance(0.4) ? 0 : random.between(0, 15);
    edits.push_back({"link " + std::to_string(edits.size()), link});
  }
  world.apply(edits);
}

Costs paint_random_areas(World& world, levels::Random& random) {
  std::vector<WorldEdit> edits;
  for (const SurfacePoint& centre : world.random_points(6, {.seed = random.bits()})) {
    const shape::Box patch{
        centre.position, {random.between(2, 30), 2, random.between(2, 10)}, random.between(0, 180)};
    edits.push_back(
        {"patch " + std::to_string(edits.size()), patch, random.chance(0.5) ? "road" : "mud"});
  }
  world.apply(edits);
  return {{"road", random.between(0.1, 1)}, {"mud", random.between(1, 10)}};
}

// Returns how many of the paths take a link.
int compare_on_random_trips(const World& world, const Costs& costs, levels::Random& random) {
  const std::vector<SurfacePoint> ends = world.random_points(26, {.seed = random.bits()});
  int linked = 0;
  for (std::size_t i = 1; i < ends.size(); ++i) {
    const auto path_by = [&](const char* planner) {
      return world.find_path(ends[i - 1].position, ends[i].position,
                             {.costs = costs, .planner = planner});
    };
    const Path path = path_by("astar");
    const Path reference = path_by("dijkstra");
    EXPECT_EQ(path.status, reference.status) << "trip " << i;
    EXPECT_LE(path.cost, 1.1 * reference.cost) << "trip " << i;
    if (std::ranges::all_of(path.points, [&](Vec3 point) { return point.y == path.points[0].y; })) {
      EXPECT_LE(path.cost, path.graph_cost + 1e-6) << "trip " << i;
    }
    linked += path.links.empty() ? 0 : 1;
  }
  return linked;
}

void compare_under_random_edits(const Scene& scene) {
  const World plain(bake_scene(scene, {}).meshes);
  int linked = 0;
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    levels::Random random(test::seed_from(seed));
    World world = plain.instance();
    add_random_links(world, std::array{1, 1, 4, 30}[seed % 4], random);
    if (seed == 15) world = plain.instance();
    const Costs costs = seed < 10 ? Costs{} : paint_random_areas(world, random);
    linked += compare_on_random_trips(world, costs, random);
  }
  EXPECT_GT(linked, 50);
}

TEST(AStar, IsWithinATenthOfDijkstraOnAnOpenFloor) { compare_under_random_edits(open_floor(100)); }

TEST(AStar, IsWithinATenthOfDijkstraAmongPillars) {
  compare_under_random_edits(levels::pillar_field(60, 40, 1).scene);
}

TEST(AStar, IsWithinATenthOfDijkstraOnStoreys) {
  compare_under_random_edits(levels::sample().scene);
  compare_under_random_edits(levels::town(60, 1).scene);
}

}  // namespace
}  // namespace navkiln::test
