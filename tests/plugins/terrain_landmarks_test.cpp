// The default planner's landmarks stay in use, and stay true, as links and marks come and go.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <navkiln/world.hpp>

#include "random.hpp"
#include "support/cell_floor.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using Edits = std::vector<WorldEdit>;

constexpr int side = 90;

// Rooms of 10 by 10, with a door in most walls.
class Rooms : public testing::Test {
 protected:
  MeshSet floor_plan() {
    CellFloor floor{std::vector<std::string>(side, std::string(side, '.'))};
    for (int wall = 10; wall < side; wall += 10) {
      for (int i = 0; i < side; ++i) floor.rows[wall][i] = floor.rows[i][wall] = '#';
    }
    for (int wall = 10; wall < side; wall += 10) {
      for (int room = 0; room < side; room += 10) {
        floor.rows[wall][room + 1 + random_.below(9)] = '.';
        if (room == 0 || random_.chance(0.3)) floor.rows[room + 1 + random_.below(9)][wall] = '.';
      }
    }
    NavMesh mesh = floor.mesh();
    mesh.agent.radius = 0;
    return set_of(std::move(mesh));
  }

  [[nodiscard]] World world_with(const Edits& edits,
                                 const std::string& heuristic = "landmarks") const {
    World world(meshes_, Config()
                             .set("costs.road=0.5")
                             .set("costs.mud=3")
                             .set("planner.astar.heuristic=" + heuristic));
    world.apply(edits);
    return world;
  }

  Vec3 any_place() { return {random_.between(0, side), 0, random_.between(0, side)}; }

  // Each is over a wall.
  Edits jumps(int count) {
    Edits edits;
    for (int i = 0; i < count; ++i) {
      const Vec3 from{9.5 + 10.0 * random_.below(8), 0,
                      1.5 + 10.0 * random_.below(9) + random_.between(0, 8)};
      edits.push_back(
          {"jump " + std::to_string(i), shape::Link{from, from + Vec3{2, 0, 0}, i % 3 > 0}});
    }
    return edits;
  }

  Edits patches(const std::string& area, int count, Vec3 size) {
    Edits edits;
    for (int i = 0; i < count; ++i) {
      edits.push_back(
          {area + std::to_string(i), shape::Box{any_place(), size, random_.between(0, 180)}, area});
    }
    return edits;
  }

  Edits landscape() {
    Edits all = jumps(40);
    for (const Edits& more : {patches("mud", 10, {12, 2, 9}), patches("road", 10, {25, 2, 2})}) {
      all.insert(all.end(), more.begin(), more.end());
    }
    return all;
  }

  [[nodiscard]] std::vector<Path> paths_on(const World& world,
                                           const PathOptions& options = {}) const {
    levels::Random random(7);
    std::vector<Path> paths;
    for (int trip = 0; trip < 40; ++trip) {
      const Vec3 from{random.between(1, 29), 0, random.between(1, side - 1)};
      const Vec3 to{random.between(61, side - 1), 0, random.between(1, side - 1)};
      paths.push_back(world.find_path(from, to, options));
    }
    return paths;
  }

  [[nodiscard]] double work_on(const World& world) const {
    double expanded = 0;
    for (const Path& path : paths_on(world)) expanded += static_cast<double>(path.expanded);
    return expanded;
  }

  void expect_near_dijkstra(const World& world, const Costs& costs = {}) const {
    const std::vector<Path> paths = paths_on(world, {.costs = costs});
    const std::vector<Path> references = paths_on(world, {.costs = costs, .planner = "dijkstra"});
    double sum = 0;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      ASSERT_EQ(paths[i].status, references[i].status) << "trip " << i;
      EXPECT_LE(paths[i].cost, 1.1 * references[i].cost) << "trip " << i;
      sum += references[i] ? paths[i].cost / references[i].cost : 1;
    }
    EXPECT_LT(sum / paths.size(), 1.015);
  }

  levels::Random random_{seed_from(1)};
  MeshSet meshes_ = floor_plan();
};

TEST_F(Rooms, OneLinkOrPatchAddsLittleWork) {
  const double plain = work_on(world_with({}));
  EXPECT_LT(work_on(world_with({{"hop", shape::Link{{45, 0, 45}, {45.3, 0, 45}}}})), 1.01 * plain);
  for (const Edits& edits : {jumps(1), patches("road", 1, {2, 2, 2})}) {
    const World world = world_with(edits);
    EXPECT_LT(work_on(world), 2 * plain) << edits[0].name;
    expect_near_dijkstra(world);
  }
}

TEST_F(Rooms, LandmarksKnowALandscapeHoweverItCameAbout) {
  const Edits edits = landscape();
  const double unguided = work_on(world_with(edits, "euclidean"));
  World one_by_one = world_with({});
  for (const WorldEdit& edit : edits) one_by_one.apply({&edit, 1});
  const World saved(apply_edits(meshes_, edits).meshes,
                    Config().set("costs.road=0.5").set("costs.mud=3"));
  for (const World& world : {world_with(edits), one_by_one, saved}) {
    EXPECT_LT(work_on(world), unguided / 3);
    expect_near_dijkstra(world);
  }
}

TEST_F(Rooms, ObstaclesThatComeAndGoNeitherMisleadNorSlowTheSearch) {
  Edits edits = landscape();
  edits.push_back({"fence", shape::Box{{45, 0, 35}, {0.5, 2, 70}}});
  World world = world_with(edits);
  expect_near_dijkstra(world);
  world.remove("fence");
  const double without = work_on(world);
  expect_near_dijkstra(world);

  Edits crates = patches("crate", 60, {0.4, 2, 0.4});
  for (WorldEdit& crate : crates) crate.area.clear();
  world.apply(crates);
  EXPECT_LT(work_on(world), 2 * without);
  expect_near_dijkstra(world);
}

TEST_F(Rooms, GroundThatHasBecomeCheaperIsFound) {
  Edits edits = landscape();
  edits.push_back({"bog", shape::Box{{45, 0, 45}, {9, 2, 12}}, "mud"});
  World world = world_with(edits);
  expect_near_dijkstra(world, {{"mud", 0.3}, {"road", 2}});
  world.remove("bog");
  expect_near_dijkstra(world);
  world.add("mud3", shape::Box{{15, 0, 15}, {3, 2, 3}}, "mud");
  world.add("gate", shape::Link{{25, 0, 5}, {65, 0, 85}, true, 0});
  expect_near_dijkstra(world);
}

TEST_F(Rooms, LinksAndAreasOfAnyCostLeaveTheOtherWaysAsGood) {
  for (const double cost : {1e9, 1e300}) {
    SCOPED_TRACE(cost);
    Edits edits = jumps(20);
    edits.push_back({"fence", shape::Box{{85, 0, 45}, {0.5, 2, 100}}});
    edits.push_back({"last resort", shape::Link{{84, 0, 45}, {86, 0, 45}, true, cost}});
    expect_near_dijkstra(World(apply_edits(meshes_, edits).meshes));
    for (const double rate : {cost, 1 / cost}) {
      const World world(meshes_, Config().set(fmt::format("costs.ground={}", rate)));
      expect_near_dijkstra(world);
    }
  }
}

TEST_F(Rooms, AnswersDoNotDependOnWhichVersionsWereQueried) {
  World watched = world_with({});
  World unwatched = world_with({});
  for (const WorldEdit& edit : jumps(20)) {
    watched.apply({&edit, 1});
    watched.prepare();
    unwatched.apply({&edit, 1});
  }
  const std::vector<Path> paths = paths_on(watched);
  const std::vector<Path> others = paths_on(unwatched);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    EXPECT_EQ(paths[i].points, others[i].points);
    EXPECT_EQ(paths[i].expanded, others[i].expanded);
  }
}

}  // namespace
}  // namespace navkiln::test
