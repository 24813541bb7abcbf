#include "smoother/funnel/refraction.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "random.hpp"
#include "support/seed.hpp"

namespace navkiln::funnel {
namespace {

// Each segment shares an end with the one before. On whole numbers, many also overlap or line up.
std::vector<Waypoint> random_chain(levels::Random& random) {
  const bool on_lattice = random.chance(0.5);
  const auto number = [&] { return on_lattice ? random.below(4) : random.between(0, 4); };
  const auto point = [&] { return Vec3{number(), 0, number()}; };
  const auto rate = [&] { return std::array{0.5, 1.0, 4.0}[random.below(3)]; };
  std::vector<Waypoint> chain{{.start = point()}};
  std::array ends{point(), point()};
  for (const std::size_t size = 2 + random.below(5); chain.size() < size;) {
    const Vec3 moved = point();
    ends[random.below(2)] = moved;
    if (ends[0] != ends[1])
      chain.push_back({ends[0], ends[1] - ends[0], rate(), 0.5 * random.below(3)});
  }
  chain.push_back({.start = point(), .rate = rate()});
  return chain;
}

// Of the cheapest way through the places that `shares_of` gives on each segment.
template <class SharesOf>
double least_cost(const std::vector<Waypoint>& chain, const SharesOf& shares_of) {
  std::vector<std::pair<Vec3, double>> reached{{chain.front().start, 0}};
  for (const Waypoint& waypoint : chain) {
    std::vector<std::pair<Vec3, double>> next;
    for (const double share : shares_of(waypoint)) {
      auto& [place, least] = next.emplace_back(waypoint.start + waypoint.span * share, infinity);
      for (const auto& [before, cost] : reached) {
        least = std::min(least, cost + waypoint.rate * ground_distance(before, place));
      }
    }
    reached = next;
  }
  return reached.front().second;
}

TEST(Refraction, BeatsEverySampledWayFromAnyStartEvenWherePointsMeet) {
  levels::Random random(test::seed_from(1));
  for (int round = 0; round < 4000; ++round) {
    std::vector<Waypoint> chain = random_chain(random);
    refract(chain);
    const double cost =
        least_cost(chain, [](const Waypoint& each) { return std::array{each.share}; });
    const double sampled = least_cost(chain, [](const Waypoint& /*each*/) {
      return std::array{0.0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.0};
    });
    ASSERT_LT(cost, sampled + 1e-3) << round;
  }
}

TEST(Refraction, CrossesSquarelyIntoGroundOfAnyCost) {
  for (const double rate : {1e3, 1e7, 1e9}) {
    std::vector<Waypoint> chain{{.start = {10, 0, 90}},
                                {{50, 0, 0}, {0, 0, 100}, 1, 0.5},
                                {.start = {90, 0, 20}, .rate = rate}};
    refract(chain);
    EXPECT_NEAR(chain[1].share, 0.2, 1e-3) << rate;
  }
}

}  // namespace
}  // namespace navkiln::funnel
