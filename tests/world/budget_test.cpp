#include <gtest/gtest.h>

#include <navkiln/world.hpp>

#include "builder.hpp"
#include "support/errors.hpp"
#include "support/meshes.hpp"

namespace navkiln {
namespace {

std::vector<WorldEdit> overlapping_marks(int count) {
  std::vector<WorldEdit> marks;
  for (int i = 0; i < count; ++i) {
    shape::Prism disc{.bottom = -1, .top = 1};
    for (const Vec3 corner : levels::circle({12 + 0.07 * i, 0, 15 - 0.05 * i}, 8, 256)) {
      disc.outline.push_back({corner.x, corner.z});
    }
    marks.push_back({std::to_string(i), disc, "area " + std::to_string(i)});
  }
  return marks;
}

TEST(EditBudget, AListThatTakesMoreIsRefusedAndChangesNothing) {
  World world(test::set_of(test::mesh_of({test::rectangle(0, 0, 30, 30)})));
  const EditOptions limited{.budget = 10'000'000};
  EXPECT_SAYS(test::error_of([&] { world.apply(overlapping_marks(80), limited); }),
              "limit of 10000000 steps");
  EXPECT_EQ(world.version(), 0);
  EXPECT_EQ(world.apply(overlapping_marks(2), limited).version, 1);
  EXPECT_EQ(world.nearest({12, 0, 15}).value().area, "area 1");
}

TEST(EditBudget, CountsTheCellsThatThinMarksMakeWhereTheyCross) {
  World world(test::set_of(test::mesh_of({test::rectangle(0, 0, 30, 30)})));
  const auto spokes = [](int count, double length) {
    std::vector<WorldEdit> marks;
    for (int i = 0; i < count; ++i) {
      const Vec3 centre{1.0 + i * 7 % 29, 0, 1.0 + i * 11 % 28};
      marks.push_back({std::to_string(i), shape::Box{centre, {length, 2, 0.02}, 37.0 * i}, "mud"});
    }
    return marks;
  };
  const EditOptions limited{.budget = 10'000'000};
  EXPECT_THROW(world.apply(spokes(200, 80), limited), OverEditBudget);
  EXPECT_EQ(world.apply(spokes(200, 0.5), limited).version, 1);
}

// A post, or a short jump, every metre and a half.
std::vector<WorldEdit> rows_of(int side, bool jumps) {
  std::vector<WorldEdit> edits;
  for (int i = 0; i < side * side; ++i) {
    const auto [row, column] = std::div(i, side);
    const Vec3 place{1 + 1.5 * column, 0, 1 + 1.5 * row};
    const shape::Link jump{place, place + Vec3{1, 0, 0}};
    edits.push_back(jumps
                        ? WorldEdit{"jump " + std::to_string(i), jump, "jump"}
                        : WorldEdit{"post " + std::to_string(i), shape::Box{place, {0.2, 2, 0.2}}});
  }
  return edits;
}

World floor_of(double size) {
  return World(test::set_of(test::mesh_of({test::rectangle(0, 0, size, size)})));
}

TEST(EditBudget, AnEditOnACrowdedFloorPaysOnlyForWhatIsNear) {
  const EditOptions limited{.budget = 2'000'000};
  for (const char* area : {"", "mud"}) {
    World world = floor_of(61);
    std::vector<WorldEdit> posts = rows_of(40, false);
    for (WorldEdit& post : posts) post.area = area;
    EXPECT_THROW(world.apply(posts, {.budget = 2 * limited.budget}), OverEditBudget);
    world.apply(posts);
    for (const Vec3 place : {Vec3{5, 0, 5}, Vec3{50, 0, 40}}) {
      const WorldEdit crate{"crate", shape::Box{place, {1, 2, 1}}};
      world.apply({&crate, 1}, limited);
      EXPECT_FALSE(world.nearest(place, {.snap = Snap{0, 1}}));
    }
    world.apply(std::vector<WorldEdit>{{"crate"}, {"post 700"}}, limited);
    EXPECT_EQ(world.edits().size(), posts.size() - 1);
  }
}

TEST(EditBudget, ObstaclesAndJumpsPayOnlyForEachOtherWhereTheyMeet) {
  const EditOptions limited{.budget = 100};
  World world = floor_of(61);
  world.apply(rows_of(20, false));
  world.apply(rows_of(20, true));
  const WorldEdit in_the_air{"lamp", shape::Box{{50, 30, 50}, {1, 1, 1}}};
  EXPECT_TRUE(world.apply({&in_the_air, 1}, limited).warnings.empty());

  const WorldEdit over_a_post{"leap", shape::Link{{30.2, 0, 28.8}, {28.8, 0, 30.2}}, "jump"};
  EXPECT_SAYS(world.apply({&over_a_post, 1}, limited).warnings.at(0), "through an obstacle");
}

}  // namespace
}  // namespace navkiln
