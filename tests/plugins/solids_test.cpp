// The filter `solids`: what counts as inside, and what does not.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <navkiln/kit/geometry/rings.hpp>

#include "builder.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/cases.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using levels::Builder;
using levels::Rectangle;
using Points = std::vector<Vec3>;

constexpr const char* with_solids = "filters.use=steps,ledges,headroom,solids";
constexpr const char* without_solids = "filters.use=steps,ledges,headroom";

enum class Facing : std::uint8_t { outward, inward };

void add_face(Builder& builder, Points corners, Facing facing) {
  if (facing == Facing::inward) std::ranges::reverse(corners);
  builder.face(corners);
}

void add_walls(Builder& builder, const Points& low, const Points& high, Facing facing) {
  for (std::size_t i = 0, before = low.size() - 1; i < low.size(); before = i++) {
    add_face(builder, {high[before], low[before], low[i], high[i]}, facing);
  }
}

// Each face has vertices of its own.
void add_bottomless(Builder& builder, const Rectangle& plan, double bottom, double top,
                    Facing facing = Facing::outward) {
  add_walls(builder, plan.at(bottom), plan.at(top), facing);
  add_face(builder, plan.at(top), facing);
}

void add_block(Builder& builder, const Rectangle& plan, double bottom, double top) {
  add_bottomless(builder, plan, bottom, top);
  add_face(builder, plan.at(bottom), Facing::inward);
}

void add_room(Builder& builder, const Rectangle& plan, double bottom, double top) {
  add_bottomless(builder, plan, bottom, top, Facing::inward);
  builder.floor(plan, bottom);
}

// Walls of which the one at the least X has a door, 3 high. Returns its corners.
Points add_walls_with_door(Builder& builder, const Rectangle& plan, double top, Facing facing) {
  const Points low = plan.at(0);
  const Points high = plan.at(top);
  for (std::size_t i = 1; i < 4; ++i) {
    add_face(builder, {high[i], low[i], low[(i + 1) % 4], high[(i + 1) % 4]}, facing);
  }
  const double z = (plan.z0 + plan.z1) / 2;
  Points door{{plan.x0, 0, z - 2}, {plan.x0, 3, z - 2}, {plan.x0, 3, z + 2}, {plan.x0, 0, z + 2}};
  const Points frame{low[0], high[0], high[1], low[1]};
  for (std::size_t i = 0; i < 3; ++i) {
    add_face(builder, {frame[i], door[i], door[i + 1], frame[i + 1]}, facing);
  }
  return door;
}

// 30 by 30, in squares of 5.
void add_terrain(Builder& builder, const std::function<double(double, double)>& height) {
  for (int z = 0; z < 30; z += 5) {
    for (int x = 0; x < 30; x += 5) {
      Points square = Rectangle{1.0 * x, 1.0 * z, x + 5.0, z + 5.0}.at(0);
      for (Vec3& corner : square) corner.y = height(corner.x, corner.z);
      builder.face(square);
    }
  }
}

Builder on_a_floor() {
  Builder builder;
  builder.floor({0, 0, 30, 30});
  return builder;
}

Builder on_a_tiled_floor() {
  Builder builder;
  add_terrain(builder, [](double, double) { return 0; });
  return builder;
}

struct Floors {
  Points removed;  // walkable without the filter
  Points kept;
};

// As built, and then turned, moved and shuffled.
void expect_floors(const Scene& scene, const Floors& floors, Assignments settings = {}) {
  settings.emplace_back(without_solids);
  const World hollow(checked_bake(scene, settings).meshes);
  for (const Vec3 point : floors.removed) EXPECT_TRUE(is_walkable(hollow, point));

  settings.back() = with_solids;
  levels::Random random(seed_from(3));
  levels::Placement pose;
  for (std::uint64_t round = 0; round < 8; ++round) {
    const Scene posed = levels::shuffled(levels::placed(scene, pose), round);
    const World world(checked_bake(posed, settings).meshes);
    for (const bool is_kept : {false, true}) {
      for (const Vec3 point : is_kept ? floors.kept : floors.removed) {
        EXPECT_EQ(is_walkable(world, pose(point)), is_kept)
            << point.x << ", " << point.y << ", " << point.z << " at a yaw of " << pose.yaw;
      }
    }
    pose = {random.between(0, 360),
            {random.between(-900, 900), random.between(-50, 50), random.between(-900, 900)}};
  }
}

constexpr Rectangle middle{10, 10, 20, 20};
constexpr Vec3 centre{15, 0, 15};
constexpr Vec3 outside{3, 0, 3};

TEST(Solids, RemoveTheFloorInsideClosedObjectsAndNowhereElse) {
  Builder builder;
  builder.floor({0, 0, 50, 20});
  builder.box({10, 0, 10}, {8, 4, 8}, 30);
  builder.box({25, 3, 10}, {8, 1, 8});  // a canopy
  // Two pyramids with no bottom: one stands on the floor, and one is a roof.
  for (const Vec3 base : {Vec3{36, 0, 10}, Vec3{45, 3, 10}}) {
    const Points rim = levels::circle(base, 4, 4);
    for (std::size_t i = 0; i < 4; ++i)
      builder.face({rim[i], rim[(i + 1) % 4], base + Vec3{0, 12, 0}});
  }
  expect_floors(builder.finish(), {.removed = {{10, 0, 10}, {36, 0, 10}},
                                   .kept = {{10, 4, 10}, {25, 0, 10}, {25, 4, 10}, {45, 0, 10}}});
}

TEST(Solids, LeaveAnAtticUnderARoofThatHasNoUnderside) {
  for (const double ridge : {4.0, 9.0}) {
    Builder builder = on_a_floor();
    const Vec3 near{15, ridge, 10};
    const Vec3 far{15, ridge, 20};
    builder.face({{10, 0, 10}, {10, 0, 20}, far, near});
    builder.face({{20, 0, 20}, {20, 0, 10}, near, far});
    builder.face({{20, 0, 10}, {10, 0, 10}, near});
    builder.face({{10, 0, 20}, {20, 0, 20}, far});
    expect_floors(builder.finish(), {.kept = {centre, outside}});
  }
}

TEST(Solids, RemoveTheFloorInsideABlockThatCoversMostOfIt) {
  Builder builder = on_a_tiled_floor();
  add_block(builder, {2, 2, 28, 28}, 0, 4);
  expect_floors(builder.finish(), {.removed = {centre}, .kept = {{15, 4, 15}, {1, 0, 15}}});
}

TEST(Solids, RemoveTheTerrainInsideASunkBlock) {
  for (const auto add : {+[](Builder& builder) { add_block(builder, middle, -2, 8); },
                         +[](Builder& builder) { add_bottomless(builder, middle, -2, 8); }}) {
    Builder builder;
    add_terrain(builder, [](double x, double z) { return x * z / 150; });
    add(builder);
    expect_floors(builder.finish(), {.removed = {{15, 1.5, 15}}, .kept = {outside, {15, 8, 15}}});
  }
}

TEST(Solids, RemoveTheFloorInsideABlockOnASlabThatRisesAboveIt) {
  Builder builder;
  builder.ramp({0, 0, 15}, {60, 15, 15}, 30);
  add_block(builder, middle, 2, 9);
  expect_floors(builder.finish(), {.removed = {{15, 3.75, 15}}, .kept = {{4, 1, 4}, {15, 9, 15}}});
}

TEST(Solids, RemoveTheFloorInsideABottomlessBlockThatFollowsASlope) {
  Builder builder;
  add_terrain(builder, [](double x, double) { return x / 4; });
  Points rim = middle.at(0);
  for (Vec3& corner : rim) corner.y = corner.x / 4;
  add_walls(builder, rim, middle.at(10), Facing::outward);
  builder.floor(middle, 10);
  expect_floors(builder.finish(),
                {.removed = {{12, 3, 15}, {18, 4.5, 15}}, .kept = {{15, 10, 15}}});
}

TEST(Solids, RemoveTheFloorsInsideBlocksThatOverlap) {
  Builder builder = on_a_floor();
  add_block(builder, {4, 4, 18, 18}, 0, 8);
  add_block(builder, {12, 12, 26, 26}, 4, 8);  // it juts out, with the same top
  add_block(builder, {5, 5, 10, 10}, -1, 3);   // wholly buried
  expect_floors(builder.finish(), {.removed = {centre, {7, 3, 7}, {7, 0, 7}, {14, 0, 7}},
                                   .kept = {{22, 0, 22}, {15, 8, 15}}});
}

TEST(Solids, RemoveTheFloorInsideBlocksThatShareEdgesWithIt) {
  Builder builder = on_a_tiled_floor();
  add_block(builder, {0, 0, 5, 5}, 0, 4);
  add_block(builder, {10, 10, 15, 15}, 0, 4);
  add_bottomless(builder, {20, 20, 25, 25}, 0, 4);
  expect_floors(builder.finish(), {.removed = {{2.5, 0, 2.5}, {12.5, 0, 12.5}, {22.5, 0, 22.5}},
                                   .kept = {{7.5, 0, 12.5}, {12.5, 4, 12.5}}});
}

TEST(Solids, RemoveTheFloorInsideBlocksThatShareFacesEdgesAndCorners) {
  Builder builder = on_a_tiled_floor();
  add_block(builder, {5, 5, 10, 10}, 0, 4);
  add_block(builder, {10, 5, 15, 10}, 0, 4);
  add_block(builder, {15, 10, 20, 15}, 0, 4);
  add_block(builder, {20, 15, 25, 20}, 4, 8);
  add_bottomless(builder, {5, 5, 10, 10}, 4, 8);
  builder.floor({10, 10, 15, 15}, 4);  // a roof between the blocks
  expect_floors(builder.finish(),
                {.removed = {{7.5, 0, 7.5}, {12.5, 0, 7.5}, {17.5, 0, 12.5}, {7.5, 4, 7.5}},
                 .kept = {{22.5, 0, 17.5}, {12.5, 0, 12.5}, {12.5, 4, 7.5}, {7.5, 8, 7.5}}});
}

TEST(Solids, CountADuplicatedFaceOnce) {
  Builder builder = on_a_floor();
  add_block(builder, middle, 0, 4);
  Points top = middle.at(4);
  std::ranges::rotate(top, top.begin() + 1);  // cut along the other diagonal
  builder.face(top);
  add_walls(builder, middle.at(0), middle.at(4), Facing::outward);
  const Rectangle canopy{22, 22, 28, 28};
  add_block(builder, canopy, 3, 4);
  builder.floor(canopy, 4);
  expect_floors(builder.finish(), {.removed = {centre}, .kept = {{25, 0, 25}, {15, 4, 15}}});
}

TEST(Solids, LeaveAFloorThatIsThereTwiceAndOnceMoreFacingDown) {
  Builder builder = on_a_floor();
  for (const double height : {0.0, 4.0}) {
    builder.floor(middle, height);
    builder.floor(middle, height);
    add_face(builder, middle.at(height), Facing::inward);
  }
  expect_floors(builder.finish(), {.kept = {centre, {15, 4, 15}}});
}

TEST(Solids, IgnoreFacesOfNoArea) {
  Builder builder = on_a_floor();
  add_block(builder, middle, 0, 4);
  builder.exact_triangle({10, 4, 10}, {10, 4, 20}, {10 + 1e-9, 4, 20});
  builder.exact_triangle({10, 4, 10}, {10, 4, 15}, {10, 4, 20});
  expect_floors(builder.finish(), {.removed = {centre}, .kept = {outside}});
}

// Blender's materials are double-sided unless one says otherwise.
TEST(Solids, RemoveTheFloorInsideATwoSidedRock) {
  Builder builder = on_a_floor();
  const Points waist = levels::circle({15, 1, 15}, 6, 4);
  for (std::size_t i = 0; i < 4; ++i) {
    builder.face({waist[i], waist[(i + 1) % 4], {15, 13, 15}});
    builder.face({waist[(i + 1) % 4], waist[i], {15, -11, 15}});
  }
  add_block(builder, {22, 22, 28, 28}, 3, 7);  // its bottom is a floor too
  expect_floors(builder.finish(), {.removed = {centre, {25, 3, 25}}, .kept = {{25, 0, 25}}},
                {"input.two_sided=true"});
}

TEST(Solids, LeaveARoomThatFacesInward) {
  Builder builder;
  add_room(builder, {0, 0, 10, 10}, 0, 4);
  EXPECT_EQ(summary_of(builder.finish(), {with_solids}).area, 81);
}

TEST(Solids, LeaveTheFloorInAndUnderObjectsThatAreInsideOut) {
  Builder builder = on_a_floor();
  add_room(builder, middle, -1, 4);
  add_room(builder, {22, 22, 28, 28}, 3, 7);
  expect_floors(builder.finish(), {.kept = {centre, {25, 0, 25}, {25, 3, 25}}});
}

TEST(Solids, LeaveTheFloorInABoxThatIsWoundBothWays) {
  Builder builder = on_a_floor();
  add_block(builder, middle, 0, 4);
  add_room(builder, middle, 0, 4);
  expect_floors(builder.finish(), {.kept = {centre}});
}

TEST(Solids, LeaveACarvedRoomButNotWhatStandsInIt) {
  for (const bool on_the_ground : {false, true}) {
    Builder builder;
    if (on_the_ground) builder.floor({-9, -9, 39, 39}, -1);
    add_block(builder, {0, 0, 30, 30}, -2, 8);
    add_room(builder, {3, 3, 27, 27}, 0, 5);
    add_block(builder, {5, 5, 10, 10}, 0, 3);
    add_block(builder, {20, 20, 25, 25}, -0.5, 6);  // a pillar, which reaches into the rock
    add_block(builder, {3, 22, 8, 27}, 0, 5);       // one that fills a corner
    Floors floors{.removed = {{7.5, 0, 7.5}, {22.5, 0, 22.5}, {5.5, 0, 24.5}},
                  .kept = {centre, {15, 8, 15}}};
    if (on_the_ground) floors.removed.push_back({1.5, -1, 15});
    expect_floors(builder.finish(), floors);
  }
}

TEST(Solids, LeaveACarvedRoomThatIsNotWatertightOrSpansTwoBlocks) {
  Builder builder;
  builder.floor({-9, -9, 39, 39}, -1);
  add_block(builder, {0, 0, 15, 30}, -2, 8);
  add_block(builder, {15, 0, 30, 30}, -2, 8);
  add_room(builder, {3, 3, 27, 12}, 0, 5);
  builder.floor({3, 18, 12, 27});
  add_face(builder, Rectangle{3, 18, 12, 27}.at(5), Facing::inward);
  expect_floors(builder.finish(),
                {.removed = {{22, -1, 22}}, .kept = {{7, 0, 7}, {22, 0, 7}, {7, 0, 22}}});
}

// A watertight shell, with no bottom.
TEST(Solids, LeaveARoomThatATunnelLeadsTo) {
  Builder builder = on_a_floor();
  const Rectangle rock{4, 4, 26, 26};
  const Points mouth = add_walls_with_door(builder, rock, 8, Facing::outward);
  const Points door = add_walls_with_door(builder, middle, 5, Facing::inward);
  builder.floor(rock, 8);
  add_face(builder, middle.at(5), Facing::inward);
  for (std::size_t i = 0; i < 3; ++i) builder.face({mouth[i], door[i], door[i + 1], mouth[i + 1]});
  expect_floors(builder.finish(),
                {.removed = {{15, 0, 7}, {23, 0, 15}}, .kept = {centre, {7, 0, 15}, {15, 8, 15}}});
}

TEST(Solids, LeaveEveryStoreyOfAHollowBuildingWithADoor) {
  Builder builder = on_a_floor();
  add_walls_with_door(builder, middle, 4, Facing::outward);
  builder.floor(middle, 4);
  add_bottomless(builder, middle, 4, 8);
  expect_floors(builder.finish(), {.kept = {centre, {15, 4, 15}, {15, 8, 15}}});
}

TEST(Solids, LeaveALevelInsideASkyBoxOfEitherWinding) {
  const Rectangle sky{0, 0, 30, 30};
  const std::vector<std::function<void(Builder&)>> hulls{
      [&](Builder& builder) { add_block(builder, sky, -5, 20); },
      [&](Builder& builder) { add_room(builder, sky, -5, 20); },
      [&](Builder& builder) { add_bottomless(builder, sky, 0, 20); },
      [&](Builder& builder) {
        add_block(builder, sky, 0, 20);
        add_block(builder, {-5, -5, 35, 35}, -5, 25);
      },
      [&](Builder& builder) {
        add_block(builder, sky, -5, 20);
        builder.box({15, 40, 15}, {2, 2, 2});  // the sun
      }};
  for (const auto& add_hull : hulls) {
    Builder builder = on_a_floor();
    add_block(builder, middle, 0, 4);
    add_hull(builder);
    expect_floors(builder.finish(), {.removed = {centre}, .kept = {outside, {15, 4, 15}}});
  }
}

TEST(Solids, RemoveJustTheFloorInsideRandomBlocks) {
  levels::Random random(seed_from(5));
  Builder builder = on_a_floor();
  std::vector<Points> standing;
  for (int i = 0; i < 12; ++i) {
    const Vec3 base{random.between(5, 25), i % 3 == 0 ? 2.5 : -(i % 2), random.between(5, 25)};
    const Vec3 size{random.between(3, 9), random.between(4, 8), random.between(3, 9)};
    const Points top = levels::box_top(base, size, random.between(0, 90));
    builder.slab(top, size.y);
    if (base.y <= 0) standing.push_back(top);
  }
  const Scene scene = builder.finish();
  const World hollow(checked_bake(scene, {without_solids, "passes.use=[]"}).meshes);
  const World solid(checked_bake(scene, {with_solids, "passes.use=[]"}).meshes);
  for (int i = 0; i < 1000; ++i) {
    const Vec3 point{random.between(1, 29), 0, random.between(1, 29)};
    double depth = -infinity;
    for (const Points& top : standing) depth = std::max(depth, kit::depth_inside(top, point));
    if (depth > 0 || depth < -1.5) {
      EXPECT_EQ(is_walkable(solid, point), depth < 0 && is_walkable(hollow, point))
          << point.x << ", " << point.z;
    }
  }
}

TEST(Solids, RemoveTheSameFloorWithAnyTilesThreadsAndOrder) {
  levels::Random random(seed_from(4));
  Builder builder = on_a_tiled_floor();
  // On a coarse lattice, so that many share edges and faces.
  for (int i = 0; i < 24; ++i) {
    const auto multiple = [&](double step, int count) {
      return step * std::floor(random.between(0, count));
    };
    const double x = multiple(5, 5);
    const double z = multiple(5, 5);
    const double bottom = multiple(3, 3);
    const Rectangle plan{x, z, x + 5 + multiple(5, 2), z + 5 + multiple(5, 2)};
    const double top = bottom + 3 + multiple(3, 2);
    if (i % 4 == 0) {
      add_room(builder, plan, bottom, top);
    } else if (i % 4 == 1) {
      add_bottomless(builder, plan, bottom, top);
    } else {
      add_block(builder, plan, bottom, top);
    }
  }
  const Scene scene = builder.finish();
  const auto summary = [&](const Scene& level, const char* tile, int threads) {
    const Config config =
        config_with({with_solids, tile, "agent.radius=0", "passes.use=[]", "simplifier.use=none"});
    return summarize(*bake_scene(level, config, {.threads = threads}).meshes.mesh());
  };
  const MeshSummary tiled = summary(scene, "grid.tile=32", 1);
  EXPECT_EQ(summary(levels::shuffled(scene, 1), "grid.tile=32", 4).hash, tiled.hash);
  EXPECT_DOUBLE_EQ(summary(scene, "grid.tile=0", 1).area, tiled.area);
}

}  // namespace
}  // namespace navkiln::test
