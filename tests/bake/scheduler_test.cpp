#include "scheduler.hpp"

#include <gtest/gtest.h>

namespace navkiln {
namespace {

TEST(Scheduler, StartsWithTheSideJobAndThenTakesTheDearestTiles) {
  const std::vector<std::size_t> costs{2, 9, 2, 5};
  std::string order;
  for_each_tile(
      costs, {.threads = 1}, [&](StageContext& /*context*/) { order += 's'; },
      [&](std::size_t tile, StageContext& /*context*/) { order += std::to_string(tile); });
  EXPECT_EQ(order, "s1302");
}

TEST(Scheduler, DoesTheSideJobOfALevelWithNoTilesAndReportsIt) {
  const Report report = for_each_tile(
      {}, {}, [](StageContext& context) { context.count("panels", 3); },
      [](std::size_t /*tile*/, StageContext& /*context*/) { FAIL(); });
  EXPECT_EQ(report.counters.at("panels"), 3);
}

}  // namespace
}  // namespace navkiln
