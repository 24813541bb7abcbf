#include "support/cases.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "random.hpp"
#include "support/seed.hpp"

namespace navkiln::test {

static void PrintTo(const Case& level_case, std::ostream* stream) { *stream << level_case.name; }

namespace {

void expect_holds(const Case& level_case, const Variation& variation) {
  const auto& [yaw, offset] = variation.placement;
  for (const std::string& failure : check_case(level_case, {}, variation)) {
    ADD_FAILURE() << fmt::format("{} turned by {} and moved by ({}, {}, {}): {}", level_case.name,
                                 yaw, offset.x, offset.y, offset.z, failure);
  }
}

Vec3 uneven_offset(levels::Random& random) {
  return {random.between(-300, 300), random.between(-50, 50), random.between(-300, 300)};
}

class EveryCase : public testing::TestWithParam<Case> {};

TEST_P(EveryCase, HoldsAsItIs) { expect_holds(GetParam(), {}); }

TEST_P(EveryCase, HoldsWithItsTrianglesShuffled) {
  for (const std::uint64_t seed : {1, 2, 3})
    expect_holds(GetParam(), {.shuffle_seed = test::seed_from(seed)});
}

TEST_P(EveryCase, HoldsWhenMoved) {
  levels::Random random(test::seed_from(1));
  for (int i = 0; i < 8; ++i) expect_holds(GetParam(), {{.offset = uneven_offset(random)}});
}

TEST_P(EveryCase, HoldsAtEveryFifteenDegreesAndJustOffTheGrid) {
  for (int yaw = 15; yaw < 360; yaw += 15) expect_holds(GetParam(), {{.yaw = 1.0 * yaw}});
  for (const double yaw : {0.01, 1.0, 44.9, 89.5}) expect_holds(GetParam(), {{.yaw = yaw}});
}

TEST_P(EveryCase, HoldsWhenTurnedMovedAndShuffled) {
  levels::Random random(test::seed_from(2));
  for (int i = 0; i < 60; ++i) {
    expect_holds(GetParam(), {{random.between(0, 360), uneven_offset(random)}, random.bits()});
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, EveryCase, testing::ValuesIn(read_cases()),
                         [](const auto& instance) { return instance.param.name; });

TEST(CaseChecker, ReportsEachKindOfWrongAnswer) {
  const std::vector<Case> cases = read_cases();
  Case wrong = *std::find_if(cases.begin(), cases.end(),
                             [](const Case& each) { return each.name == "thin_wall"; });
  const PathQuery through_the_wall = wrong.no_routes.at(0);
  const PathQuery in_the_open{{3, 0, 5}, {6, 0, 5}};
  wrong.walkable = {{5, 1, 5}};
  wrong.blocked = {{5, 0, 5}};
  wrong.routes = {{through_the_wall, 0, 100}, {in_the_open, 0, 2.9}, {in_the_open, 3.1, 100}};
  wrong.no_routes = {in_the_open};
  EXPECT_EQ(check_case(wrong).size(), 6);
}

}  // namespace
}  // namespace navkiln::test
