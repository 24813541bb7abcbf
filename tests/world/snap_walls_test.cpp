// A snap never passes through a wall.
#include <gtest/gtest.h>

#include <functional>
#include <navkiln/navkiln.hpp>

#include "builder.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/files.hpp"
#include "support/seed.hpp"

namespace navkiln {
namespace {

using levels::Builder;
using levels::Placement;

// A level in one pose. Points, in and out, are those of the upright level.
struct Posed {
  World world;
  Placement placement;

  [[nodiscard]] std::optional<Vec3> snap(Vec3 point, const NearestOptions& options = {}) const {
    const auto found = world.nearest(placement(point), options);
    if (!found) return std::nullopt;
    return Placement{.yaw = -placement.yaw}(found->position - placement.offset);
  }
  [[nodiscard]] Vec3 snapped(Vec3 point) const {
    const std::optional<Vec3> found = snap(point);
    EXPECT_TRUE(found) << point.x << "," << point.y << "," << point.z << " is off the mesh";
    return found.value_or(point);
  }
  [[nodiscard]] Path path(Vec3 from, Vec3 to) const {
    return world.find_path(placement(from), placement(to));
  }
};

void in_each_pose(const Scene& scene, const std::function<void(const Posed&)>& check) {
  levels::Random random(test::seed_from(1));
  Placement placement;
  for (int pose = 0; pose < 12; ++pose) {
    SCOPED_TRACE(testing::Message() << "pose " << pose << ", yaw " << placement.yaw);
    const Scene posed = levels::shuffled(levels::placed(scene, placement), pose);
    check({World(bake_scene(posed).meshes), placement});
    const double far = pose % 2 == 0 ? 50 : 1e5;
    placement = {random.between(0, 360),
                 {random.between(-far, far), random.between(-9, 9), random.between(-far, far)}};
  }
}

Scene shared_case(const std::string& name) {
  return read_scene({test::source_dir() / "tests/cases/true-space" / name});
}

// A floor of 12 by 8, and what `furnish` adds.
Scene room(const std::function<void(Builder&)>& furnish) {
  Builder builder;
  builder.floor({0, 0, 12, 8});
  furnish(builder);
  return builder.finish();
}

void block(Builder& builder, const levels::Rectangle& ground, double bottom, double top) {
  builder.slab(ground.at(top), top - bottom);
}

// A wall with no thickness across the room at x = 6, of `tiles` by `tiles` quads.
void sheet(Builder& builder, bool faces_west, int tiles = 1, double lean = 0) {
  const auto at = [&](int along, int up) {
    const double y = 3.0 * up / tiles;
    return Vec3{6 + lean * y, y, -1 + 10.0 * along / tiles};
  };
  for (int along = 0; along < tiles; ++along) {
    for (int up = 0; up < tiles; ++up) {
      std::vector quad{at(along, up), at(along + 1, up), at(along + 1, up + 1), at(along, up + 1)};
      if (!faces_west) std::ranges::reverse(quad);
      builder.face(quad);
    }
  }
}

// Its inside is 0.8 by 0.8, round x = 6 and z = 4.
void closet(Builder& builder, double bottom) {
  for (const levels::Rectangle& side : std::vector<levels::Rectangle>{{5.5, 3.5, 5.6, 4.5},
                                                                      {6.4, 3.5, 6.5, 4.5},
                                                                      {5.6, 3.5, 6.4, 3.6},
                                                                      {5.6, 4.4, 6.4, 4.5}}) {
    block(builder, side, bottom, bottom + 2.8);
  }
}

TEST(SnapWalls, AGoalOnACounterStaysInItsRoom) {
  in_each_pose(shared_case("goal_on_counter.obj"), [](const Posed& level) {
    const Path path = level.path({2, 0, 4}, {5.9, 0.9, 4});
    ASSERT_EQ(path.status, PathStatus::ok);
    EXPECT_NEAR(path.length, 2.6, 0.4);
    EXPECT_LT(level.snapped({5.9, 0.2, 4}).x, 5.3) << "from inside the counter";
    EXPECT_FALSE(level.snap({5.9, 0.9, 4}, {.snap = Snap{1, 4}}));
    EXPECT_FALSE(level.snap({5.9, 0.2, 4}, {.snap = Snap{1, 1}}));
  });
}

TEST(SnapWalls, AGoalBesideOrOnAThinWallStaysOnItsSide) {
  in_each_pose(shared_case("goal_beside_thin_wall.obj"), [](const Posed& level) {
    for (const double y : {0.0, 1.3}) {
      for (const double x : {5.95, 6.0}) EXPECT_LT(level.snapped({x, y, 4}).x, 6);
      for (const double x : {6.05, 6.1}) EXPECT_GT(level.snapped({x, y, 4}).x, 6);
    }
  });
}

TEST(SnapWalls, NoRouteLeadsIntoAShutCloset) {
  in_each_pose(shared_case("goal_in_shut_closet.obj"), [](const Posed& level) {
    for (const Vec3 goal : {Vec3{6.8, 0, 7.2}, {6.02, 0, 6.02}, {6, 1, 7}, {6, 0, 6}}) {
      EXPECT_NE(level.path({2, 0, 7.2}, goal).status, PathStatus::ok);
    }
  });
}

TEST(SnapWalls, AClosetWithNoMeshIsOffTheMeshOnAnyStorey) {
  const Scene scene = room([](Builder& builder) {
    closet(builder, 0);
    block(builder, {0, 0, 12, 8}, 2.8, 3);
    closet(builder, 3);
  });
  in_each_pose(scene, [](const Posed& level) {
    EXPECT_FALSE(level.snap({5.9, 0, 4.1}));
    EXPECT_FALSE(level.snap({5.9, 3, 4.1}));
    EXPECT_FALSE(level.snap({5.9, 0, 4.1}, {.snap = Snap{infinity, infinity}}));
  });
}

TEST(SnapWalls, ShelvesOnBothSidesBelongToTheirOwnRooms) {
  const Scene scene = room([](Builder& builder) {
    block(builder, {6, -1, 6.1, 9}, 0, 3);
    block(builder, {6.1, 1, 6.4, 7}, 0, 0.9);
    for (const double y : {0.4, 0.8, 1.2, 1.6}) block(builder, {5.2, 1, 6, 7}, y - 0.03, y);
  });
  in_each_pose(scene, [](const Posed& level) {
    for (const double y : {0.0, 0.4, 0.79, 1.2, 1.6}) EXPECT_LT(level.snapped({5.95, y, 4}).x, 6);
    EXPECT_GT(level.snapped({6.15, 0.9, 4}).x, 6.4);
  });
}

TEST(SnapWalls, APointInAWallBetweenCountersLeavesThroughOne) {
  const Scene scene = room([](Builder& builder) {
    block(builder, {6, -1, 6.2, 9}, 0, 3);
    block(builder, {5, 0, 6, 8}, 0, 0.9);
    block(builder, {6.2, 0, 6.6, 8}, 0, 0.9);
  });
  in_each_pose(scene, [](const Posed& level) {
    EXPECT_GT(level.snapped({6.1, 0, 4}).x, 6.6);
    EXPECT_LT(level.snapped({5.9, 0, 4}).x, 5);
    EXPECT_LT(level.snapped({5.98, 0.9, 4}).x, 5);
  });
}

TEST(SnapWalls, AWallWithNoThicknessStopsASnapFromEitherSide) {
  for (const bool faces_west : {false, true}) {
    for (const int tiles : {1, 30}) {
      const Scene scene = room([&](Builder& builder) {
        sheet(builder, faces_west, tiles);
        block(builder, {5.2, 1, 6, 7}, 0, 0.9);
      });
      in_each_pose(scene, [](const Posed& level) {
        EXPECT_LT(level.snapped({5.9, 0.9, 4}).x, 6);
        EXPECT_LT(level.snapped({5.9, 1.5, 4}).x, 6);
        EXPECT_GT(level.snapped({6.02, 0, 4}).x, 6);
        EXPECT_FALSE(level.snap({5.9, 0.9, 4}, {.snap = Snap{1, 4}}));
        EXPECT_LT(level.world.mesh().walls.panels.size(), 12U);
      });
    }
  }
}

TEST(SnapWalls, AGoalUnderALeaningWallStaysUnderIt) {
  for (const bool faces_west : {false, true}) {
    const Scene scene = room([&](Builder& builder) { sheet(builder, faces_west, 7, -0.36); });
    in_each_pose(scene, [](const Posed& level) {
      EXPECT_LT(level.snapped({5.95, 0, 4}).x, 6);
      EXPECT_LT(level.snapped({5.7, 0.5, 4}).x, 6);
      EXPECT_GT(level.snapped({6.05, 0, 4}).x, 6);
      EXPECT_GT(level.snapped({5.4, 1.8, 4}).x, 6);
    });
  }
}

TEST(SnapWalls, AGoalOnFurnitureOrALowWallSnaps) {
  const Scene scene = room([](Builder& builder) {
    block(builder, {8, -1, 8.2, 9}, 0, 1);
    block(builder, {3, 3, 4, 5}, 0.7, 0.75);
    for (const double x : {3.0, 3.9}) {
      for (const double z : {3.0, 4.9}) block(builder, {x, z, x + 0.1, z + 0.1}, 0, 0.7);
    }
    for (const levels::Rectangle& rim : std::vector<levels::Rectangle>{{3.2, 3.5, 3.22, 4},
                                                                       {3.7, 3.5, 3.72, 4},
                                                                       {3.2, 3.5, 3.7, 3.52},
                                                                       {3.2, 4, 3.72, 4.02}}) {
      block(builder, rim, 0.75, 0.8);
    }
  });
  in_each_pose(scene, [](const Posed& level) {
    for (const Vec3 goal :
         {Vec3{8.1, 1, 4}, {8.05, 1.5, 4}, {3.5, 0.75, 4.5}, {3.4, 0.75, 3.7}, {3.2, 0, 3.2}}) {
      EXPECT_LT(ground_distance(level.snapped(goal), goal), 1.6);
    }
  });
}

TEST(SnapWalls, APointInsideASolidLeavesByTheNearestSide) {
  const Scene scene = room([](Builder& builder) {
    block(builder, {8, -1, 9, 9}, 0, 3);
    block(builder, {2, 2, 3, 3}, 0, 1);
    builder.slab(levels::circle({5, 3, 5.5}, 0.4, 12), 3);
    builder.slab(levels::circle({5, 0.6, 5.5}, 0.5, 12), 0.6);
  });
  in_each_pose(scene, [](const Posed& level) {
    EXPECT_LT(level.snapped({8.2, 0, 4}).x, 8);
    EXPECT_GT(level.snapped({8.8, 1, 4}).x, 9);
    EXPECT_GT(level.snapped({2.9, 0.3, 2.5}).x, 3);
    EXPECT_GT(level.snapped({5.3, 0, 5.5}).x, 5.5);
    EXPECT_LT(level.snapped({5, 0, 5.5}).y, 0.2);
  });
}

TEST(SnapWalls, AWallCountsOnlyOnItsOwnStorey) {
  const Scene scene = room([](Builder& builder) {
    block(builder, {8, 0, 8.1, 8}, 0, 2.8);
    block(builder, {0, 0, 12, 8}, 2.8, 3);
    block(builder, {7.2, 1, 8, 7}, 3, 3.9);
    block(builder, {4, 0, 4.1, 8}, 3, 6);
    block(builder, {3.3, 1, 4, 7}, 3, 3.9);
  });
  in_each_pose(scene, [](const Posed& level) {
    EXPECT_GT(level.snapped({7.95, 3.9, 4}).x, 8.1);
    const Vec3 upstairs = level.snapped({3.9, 3.9, 4});
    EXPECT_LT(upstairs.x, 3.3);
    EXPECT_NEAR(upstairs.y, 3, 0.15);
  });
}

TEST(SnapWalls, AGoalBeyondADoorJambSnapsPastIt) {
  const Scene scene = room([](Builder& builder) {
    builder.wall({6, 0, -1}, {6, 0, 9}, 3, {{.along = 5, .width = 2.6}});
    block(builder, {6.1, 5.3, 9, 8}, 0, 0.9);
  });
  in_each_pose(scene, [](const Posed& level) {
    const Vec3 goal{6.2, 0.9, 6.3};
    const Vec3 found = level.snapped(goal);
    EXPECT_LT(found.z, 5.3);
    EXPECT_GT(lerp(goal, found, (goal.z - 5.3) / (goal.z - found.z)).x, 6.09);
  });
}

TEST(SnapWalls, AHoleIsAWallThatAPointInsideItLeaves) {
  Scene scene = room([](Builder& builder) { block(builder, {5.2, 1, 6, 7}, 0, 0.9); });
  scene.volumes = {{.outline = {{6.05, 0, -1}, {6.05, 0, 9}}, .radius = 0.05, .top = 3},
                   {.outline = {{9, 0, 4}}, .radius = 0.6, .top = 3},
                   {.outline = levels::Rectangle{2, 3, 3, 5}.at(0), .top = 3}};
  const Posed level{World(bake_scene(scene).meshes)};
  EXPECT_LT(level.snapped({5.95, 0.9, 4}).x, 6);
  EXPECT_GT(level.snapped({9.3, 0, 4}).x, 9.6);
  EXPECT_LT(level.snapped({2.1, 0, 4}).x, 2);
}

TEST(SnapWalls, AMapsBlockedCellsAreWalls) {
  Scene scene;
  GridMap& map = scene.map.emplace(GridMap{.columns = 80, .rows = 60, .cell = 0.1});
  map.free.assign(80 * 60, 1);
  for (int row = 26; row <= 33; ++row) {
    for (int column = 36; column <= 43; ++column) {
      map.free[row * 80 + column] = row > 26 && row < 33 && column > 36 && column < 43 ? 1 : 0;
    }
  }
  for (const double yaw : {0.0, 0.7}) {
    map.yaw = yaw;
    const Posed level{World(bake_scene(scene).meshes), {.yaw = yaw * 180 / std::numbers::pi}};
    EXPECT_EQ(level.world.mesh().walls.panels.size(), 12U);
    EXPECT_FALSE(level.snap({4, 0, 3}));
    EXPECT_LT(level.snapped({3.65, 0, 3.05}).x, 3.6);
    EXPECT_GT(level.snapped({-0.5, 0, 3}).x, 0);
  }
}

TEST(SnapWalls, EveryQueryAndLinkEndKeepsToItsSide) {
  World world(bake_scene(shared_case("goal_on_counter.obj")).meshes);
  const Vec3 on_counter{5.9, 0.9, 4};
  world.add("crate", shape::Box{{4.6, 0.5, 4}, {0.4, 1, 0.4}});
  world.add("hatch", shape::Link{.from = on_counter, .to = {10, 0, 4}});
  EXPECT_LT(world.nearest(on_counter, {.snap = Snap{3, 4}}).value().position.x, 5.3);
  world.remove("crate");
  EXPECT_LT(world.raycast(on_counter, {11, 0, 4}).value().end.position.x, 5.3);
  const Path path = world.find_path({2, 0, 4}, {11, 0, 4});
  ASSERT_EQ(path.status, PathStatus::ok);
  EXPECT_EQ(path.links.size(), 1U);

  const IslandId beyond = world.nearest({10, 0, 4}).value().island;
  EXPECT_GT(world.nearest(on_counter, {.island = beyond}).value().position.x, 6);
}

}  // namespace
}  // namespace navkiln
