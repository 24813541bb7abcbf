// An obstacle is judged by the agent's climb and height, on level floors and on slopes.
#include <gtest/gtest.h>

#include <navkiln/navkiln.hpp>

#include "builder.hpp"
#include "support/meshes.hpp"

namespace navkiln {
namespace {

// Along X, 4 wide. It rises by `rise` between x = 6 and x = 10.
World corridor(double y, double rise = 0) {
  NavMesh mesh = test::mesh_of({test::rectangle(0, 0, 6, 4, y),
                                {{{6, y, 0}, {6, y, 4}, {10, y + rise, 4}, {10, y + rise, 0}}},
                                test::rectangle(10, 0, 16, 4, y + rise)});
  mesh.agent = {"default", 0.5, 2, 0.4, 45};
  mesh.grid = {.cell = 0.25, .cell_height = 0.1};
  mesh.height_tolerance = 0.1;
  return World(test::set_of(std::move(mesh)));
}

// Whether the corridor is open with a bar 0.2 thick across it.
bool passes(World world, double x, double bottom, double top, double y, double rise = 0) {
  world.add("bar", shape::Box{{x, (bottom + top) / 2, 2}, {0.2, top - bottom, 8}});
  return world.reachable({1, y, 2}, {15, y + rise, 2});
}

TEST(ObstacleLimits, HoldOnAFloorThatIsBakedALittleTooLowOrTooHigh) {
  for (const double y : {0.03, -7.26, 1000.07}) {
    for (const double error : {-0.005, 0.0, 0.005}) {
      EXPECT_TRUE(passes(corridor(y + error), 8, y, y + 0.4, y));
      EXPECT_FALSE(passes(corridor(y + error), 8, y, y + 0.42, y));
      EXPECT_TRUE(passes(corridor(y + error), 8, y + 2, y + 3, y));
      EXPECT_FALSE(passes(corridor(y + error), 8, y + 1.98, y + 3, y));
    }
  }
}

TEST(ObstacleLimits, AMarkThatStandsOnTheFloorPaintsIt) {
  for (const double error : {-0.005, 0.0, 0.09}) {
    World world = corridor(0.03 + error);
    world.add("bog", shape::Cylinder{{3, 0.03, 2}, 1, 0.01}, "mud");
    EXPECT_EQ(world.nearest({3, 0, 2}).value().area, "mud");
  }
}

TEST(ObstacleLimits, AStepOnARampIsMeasuredWhereItIs) {
  for (const double rise : {1.0, 2.0, 3.6}) {
    for (const double x : {6.3, 8.0}) {
      const double foot = (x - 0.1 - 6) * rise / 4;
      EXPECT_TRUE(passes(corridor(0, rise), x, -1, foot + 0.38, 0, rise));
      EXPECT_FALSE(passes(corridor(0, rise), x, -1, foot + 0.43, 0, rise));
    }
  }
}

TEST(ObstacleLimits, HeadroomOnARampCountsWithinTheRadius) {
  const double highest_feet = (8 + 0.1 + 0.5 - 6) / 2;
  EXPECT_TRUE(passes(corridor(0, 2), 8, highest_feet + 2, 9, 0, 2));
  EXPECT_FALSE(passes(corridor(0, 2), 8, highest_feet + 1.95, 9, 0, 2));
}

TEST(ObstacleLimits, APlankOnStairsIsSteppedOver) {
  levels::Builder builder;
  builder.floor({0, 0, 6, 4});
  builder.stairs({6, 0, 2}, {10, 2.4, 2}, 4, 12);
  builder.floor({10, 0, 16, 4}, 2.4);
  const World stairs(bake_scene(builder.finish()).meshes);
  const double tread = 1.4;  // from x = 8 to 8.33
  EXPECT_TRUE(passes(stairs.instance(), 8.17, tread, tread + 0.2, 0, 2.4));
  EXPECT_FALSE(passes(stairs.instance(), 8.17, tread, tread + 0.7, 0, 2.4));
}

TEST(ObstacleLimits, WhatIsAStepOnAPlatformStillBlocksTheFloorBelow) {
  NavMesh mesh = test::mesh_of({test::rectangle(0, 0, 4, 4), test::rectangle(5, 0, 9, 4, 0.6)});
  mesh.agent = {"default", 0.5, 2, 0.4, 45};
  World world(test::set_of(std::move(mesh)));
  world.add("plank", shape::Box{{5.6, 0.65, 2}, {3, 0.1, 1}});
  EXPECT_TRUE(world.nearest({6, 0.6, 2}, {.snap = Snap{0, 0.1}}));
  EXPECT_FALSE(world.nearest({3.9, 0, 2}, {.snap = Snap{0, 0.1}}));
}

}  // namespace
}  // namespace navkiln
