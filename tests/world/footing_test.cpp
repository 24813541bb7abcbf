// No obstacle and no ban moves a point through a wall or a floor.
#include <gtest/gtest.h>

#include <navkiln/navkiln.hpp>

#include "builder.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln {
namespace {

using test::rectangle;

std::filesystem::path fault(const std::string& name) {
  return test::source_dir() / "tests/faults/queries" / name;
}

World world_of(const std::string& level) { return World(bake({fault(level)}).meshes); }

TEST(SnappedPoint, APointUnderACrateStaysOnItsStorey) {
  World world = world_of("storeys.obj");
  world.apply(read_edits(fault("crate.json")));
  const Vec3 covered{8, 2.6, 8};
  EXPECT_EQ(world.find_path(covered, {2, 0, 2}).status, PathStatus::off_mesh);
  EXPECT_EQ(world.find_path({2, 0, 2}, covered).status, PathStatus::off_mesh);
  EXPECT_FALSE(world.reachable(covered, {2, 0, 2}));
  EXPECT_FALSE(world.height(covered));
  EXPECT_FALSE(world.raycast(covered, {2, 0, 2}));
  EXPECT_FALSE(world.nearest_wall(covered));
  EXPECT_TRUE(world.random_points(1, {.centre = covered, .reachable = true}).empty());

  const Path path = world.find_path(covered, {2, 2.6, 2}, {.snap = Snap{9, 9}});
  ASSERT_EQ(path.status, PathStatus::ok);
  EXPECT_NEAR(path.points.front().y, 2.6, 0.11);
  EXPECT_NEAR(path.snapped[0], 2.5, 0.01);
}

TEST(SnappedPoint, APointOnBannedGroundStaysOnItsStorey) {
  World world = world_of("storeys.obj");
  world.add("pool", shape::Box{{8, 2.6, 8}, {6, 1, 6}}, "water");
  const Costs dry{{"water", infinity}};
  EXPECT_FALSE(world.nearest({8, 2.6, 8}, {.costs = dry}));
  const SurfacePoint shore = world.nearest({10, 2.6, 8}, {.costs = dry}).value();
  EXPECT_LT(distance(shore.position, {11, 2.6, 8}), 0.11);
}

TEST(SnappedPoint, AWalkerIsPushedOutOnItsOwnSideOfAWall) {
  World world = world_of("door.obj");
  world.apply(read_edits(fault("door.json")));
  world.add("box", shape::Box{{8.5, 0.5, 1.5}, {1.6, 1, 2}});
  const Stride stride = world.move({9.25, 0, 1}, {9.2, 0, 1}, {.snap = Snap{3, 4}}).value();
  EXPECT_LT(stride.end.position.x, 9.9);
  EXPECT_NEAR(stride.end.snapped, 2, 0.06);
  const auto by_default = world.move({9.25, 0, 1}, {9.2, 0, 1});
  EXPECT_TRUE(!by_default || by_default->end.position.x < 9.9);
}

TEST(SnappedPoint, AWalkerDoesNotLeaveThroughAShutDoor) {
  World world = world_of("door.obj");
  const SurfacePoint walker = world.nearest({9.6, 0, 5}).value();
  world.apply(read_edits(fault("door.json")));
  world.add("crate", shape::Box{{8.9, 0.5, 5}, {1.6, 1, 2}});
  EXPECT_LT(world.nearest(walker).value().position.x, 9.9);
}

TEST(SnappedPoint, AWalkerDoesNotLeaveThroughALockedDoor) {
  World world = world_of("door.obj");
  world.add("door", shape::Box{{10, 1, 5}, {0.4, 2, 2}}, "", {"locked"});
  world.add("crate", shape::Box{{9, 0.5, 5}, {1.6, 1, 2}});
  EXPECT_GT(world.nearest({9.6, 0, 5}).value().position.x, 10);
  EXPECT_LT(world.nearest({9.6, 0, 5}, {.avoid = {"locked"}}).value().position.x, 9.9);
}

TEST(SnappedPoint, TheWayOutMayTurnACorner) {
  World world(test::set_of(test::mesh_of(
      {rectangle(0, 0, 2, 0.2), rectangle(2, 0, 2.2, 0.2), rectangle(2, 0.2, 2.2, 3)})));
  world.add("rubble", shape::Box{{1, 0, 0}, {4, 1, 1}});
  const SurfacePoint out = world.nearest({1.2, 0, 0.1}).value();
  EXPECT_LT(distance(out.position, {2, 0, 1}), 1e-4);
  EXPECT_FALSE(world.nearest({0.5, 0, 0.1})) << "1.75 away, but a walk of 2.3";
}

TEST(SnappedPoint, DownwardTakesNothingThatIsAStepAbove) {
  const World world = world_of("balcony.obj");
  EXPECT_EQ(world.nearest({10, 2.9, 2}, {.downward = true}).value().position.y, 0);
  // A floor at this height is baked at 3.
  EXPECT_NEAR(world.nearest({10, 2.91, 2}, {.downward = true}).value().position.y, 3, 1e-9);
}

TEST(SnappedPoint, AnswersSayHowFarEachEndMoved) {
  const World world(test::set_of(test::mesh_of({rectangle(0, 0, 10, 10)})));
  const Path path = world.find_path({-1, 0, 5}, {5, 3, 5});
  EXPECT_EQ(path.snapped, (std::array{1.0, 3.0}));
  EXPECT_EQ(path.ends[0].position, (Vec3{0, 0, 5}));
  EXPECT_EQ(path.ends[1].position, (Vec3{5, 0, 5}));

  const Path lost = world.find_path({-1, 0, 5}, {50, 0, 5});
  EXPECT_EQ(lost.snapped, (std::array{1.0, infinity}));
  EXPECT_EQ(lost.ends[1].position, (Vec3{50, 0, 5}));
  EXPECT_FALSE(lost.ends[1].polygon.valid());

  const std::vector<Vec3> goals{{9, 1, 5}, {2, 2, 5}};
  EXPECT_EQ(world.find_path_to_nearest({1, 0, 5}, goals).snapped, (std::array{0.0, 2.0}));
  EXPECT_EQ(world.nearest({5, 2, 5}).value().snapped, 2);
  EXPECT_EQ(world.raycast({5, 2, 5}, {6, 0, 5}).value().end.snapped, 2);
  EXPECT_EQ(world.nearest_wall({5, 2, 5}).value().snapped, 2);
}

// A point where two rooms touch is in both, but a character that walked there is in one.
TEST(SnappedPoint, APlaceKeepsItsSide) {
  World world(test::set_of(test::mesh_of({rectangle(0, 0, 4, 4), rectangle(4, 4, 8, 8)})));
  const SurfacePoint corner = world.move({7, 0, 7}, {0, 0, 0}).value().end;
  ASSERT_EQ(corner.position, (Vec3{4, 0, 4}));
  EXPECT_TRUE(world.reachable(corner.position, {1, 0, 1}));
  for (const char* name : {"first", "second"}) {
    EXPECT_FALSE(world.reachable(corner, {1, 0, 1}));
    EXPECT_EQ(world.find_path(corner, {1, 0, 1}).status, PathStatus::unreachable);
    EXPECT_EQ(world.move(corner, {1, 0, 1}).value().end.position, corner.position);
    EXPECT_EQ(world.find_path(corner, {5, 0, 5}).snapped[0], 0);
    world.add(name, shape::Box{{7, 0, 5}, {0.5, 1, 0.5}});
  }
}

TEST(SnappedPoint, APlaceWithAWrongPolygonIsOnlyAPoint) {
  const World world(test::set_of(test::mesh_of({rectangle(0, 0, 4, 4), rectangle(0, 0, 4, 4, 3)})));
  for (const PolygonId wrong : {PolygonId(0), PolygonId(77)}) {
    EXPECT_EQ(world.nearest(MeshPoint{{1, 3, 1}, wrong}).value().polygon, PolygonId(1));
  }
}

TEST(SnappedPoint, AttributesAreReadAfterEdits) {
  NavMesh mesh = test::mesh_of({rectangle(0, 0, 4, 4), rectangle(4, 0, 8, 4)});
  mesh.attributes["cover"] = {0.25, 0.75};
  World world(test::set_of(mesh));
  world.add("crate", shape::Box{{6, 0, 2}, {1, 1, 1}});
  const SurfacePoint point = world.nearest({7.5, 0, 2}).value();
  ASSERT_GE(point.polygon.value, 2);
  EXPECT_EQ(world.attribute("cover", point), 0.75);
  EXPECT_EQ(world.attribute("cover", point.polygon), 0.75);
  world.remove("crate");
  EXPECT_EQ(world.attribute("cover", point), 0.75);
  EXPECT_SAYS(test::error_of([&] { (void)world.attribute("cover", point.polygon); }), "no polygon");
  EXPECT_SAYS(test::error_of([&] { (void)world.attribute("covre", point); }), "mean \"cover\"");
}

// Three storeys of 3 x 3 rooms. Every inner wall along Z has a doorway, which an obstacle shuts.
class Building : public testing::TestWithParam<int> {
 protected:
  static constexpr double room = 6;
  static constexpr double storey = 2.6;
  static constexpr int count = 3;

  static MeshSet baked() {
    levels::Builder builder;
    constexpr double side = room * count;
    for (int floor = 0; floor < count; ++floor) {
      const double y = floor * storey;
      builder.slab(levels::Rectangle{0, 0, side, side}.at(y));
      for (int i = 1; i < count; ++i) {
        builder.wall({0, y, i * room}, {side, y, i * room}, storey - 0.2);
        builder.wall({i * room, y, 0}, {i * room, y, side}, storey - 0.2,
                     {{3, 2.4, 2.3}, {9, 2.4, 2.3}, {15, 2.4, 2.3}});
      }
    }
    return test::checked_bake(builder.finish()).meshes;
  }

  void shut_doors() {
    for (int door = 0; door < count * count * (count - 1); ++door) {
      const int floor = door % count;
      const int row = door / count % count;
      const int wall = 1 + door / (count * count);
      world_.add("door " + std::to_string(door),
                 shape::Box{{wall * room, floor * storey + 1, (row + 0.5) * room}, {0.1, 2, 2.4}});
    }
  }

  static std::array<int, 3> room_of(Vec3 point) {
    return {static_cast<int>(point.x / room), static_cast<int>(std::lround(point.y / storey)),
            static_cast<int>(point.z / room)};
  }

  Shape obstacle_on(Vec3 feet) {
    const Vec3 base = feet + Vec3{random_.between(-1, 1), 0, random_.between(-1, 1)};
    if (random_.chance(0.3)) return shape::Cylinder{base, random_.between(0.3, 2), 1.5};
    return shape::Box{base + Vec3{0, 0.75, 0},
                      {random_.between(0.2, 5), 1.5, random_.between(0.2, 5)},
                      random_.chance(0.5) ? 0 : random_.between(0, 180)};
  }

  levels::Random random_{test::seed_from(static_cast<std::uint64_t>(GetParam()))};
  World world_{baked()};
};

TEST_P(Building, NoWalkerChangesRoomOrStoreyUnderFallingObstacles) {
  ASSERT_TRUE(world_.reachable({3, storey, 3}, {15, storey, 3}));
  std::vector<SurfacePoint> walkers = world_.random_points(40, {.seed = random_.bits()});
  // Whoever is in a door's very leaf has no side.
  std::erase_if(walkers, [](const SurfacePoint& walker) {
    return std::abs(std::remainder(walker.position.x, room)) < 0.06;
  });
  shut_doors();

  int pushed = 0;
  for (int round = 0; round < test::rounds(60); ++round) {
    const Vec3 victim = walkers[random_.below(walkers.size())].position;
    world_.add(std::to_string(random_.below(14)), obstacle_on(victim));
    const Snap snap{random_.chance(0.5) ? 2.0 : 20.0, 4};
    for (SurfacePoint& walker : walkers) {
      const auto home = room_of(walker.position);
      const Vec3 aim = walker.position + Vec3{random_.between(-2, 2), 0, random_.between(-2, 2)};
      const Path path = world_.find_path(walker.position, aim, {.snap = snap, .partial = true});
      const auto ray = world_.raycast(walker.position, aim, {.snap = snap});
      const auto step = world_.move(walker, aim, {.snap = snap});
      ASSERT_EQ(static_cast<bool>(path), step.has_value());
      ASSERT_EQ(ray.has_value(), step.has_value());
      if (!step) continue;
      for (const Vec3 end : {path.points.front(), ray->end.position, step->end.position}) {
        ASSERT_EQ(room_of(end), home) << "in round " << round;
      }
      pushed += step->end.snapped > 0 ? 1 : 0;
      walker = step->end;
    }
  }
  EXPECT_GT(pushed, 30);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Building, testing::Range(0, 4));

}  // namespace
}  // namespace navkiln
