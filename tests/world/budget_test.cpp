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

}  // namespace
}  // namespace navkiln
