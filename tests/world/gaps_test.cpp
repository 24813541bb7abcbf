#include <gtest/gtest.h>

#include <navkiln/world.hpp>
#include <random>

#include "islands.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

std::optional<Gap> gap_on(const MeshSet& meshes, Vec3 from, Vec3 to) {
  const Path path = World(meshes).find_path(from, to);
  return narrowest_gaps(meshes, {}, {.paths = {&path, 1}}).front();
}

double distance_between(const Bounds& a, const Bounds& b) {
  const Vec3 before = b.low - a.high;
  const Vec3 after = a.low - b.high;
  return length({std::max({before.x, after.x, 0.0}), std::max({before.y, after.y, 0.0}),
                 std::max({before.z, after.z, 0.0})});
}

// Level rectangles at heights of their own, which links join into two sides.
TEST(Gaps, AreTheLeastDistanceBetweenTheSides) {
  std::mt19937 random(test::seed_from(12));
  const auto number = [&](double most) {
    return std::uniform_real_distribution(0.5, most)(random);
  };
  for (int round = 0; round < 100; ++round) {
    std::vector<Bounds> floors;
    std::vector<PolygonSketch> polygons;
    for (int i = 0; i < 15; ++i) {
      const Vec3 low{number(30), i * 0.7, number(30)};
      const Vec3 high = low + Vec3{number(12), 0, number(12)};
      floors.push_back({low, high});
      polygons.push_back(rectangle(low.x, low.z, high.x, high.z, low.y));
    }
    const auto middle = [&](std::size_t i) { return lerp(floors[i].low, floors[i].high, 0.5); };
    NavMesh mesh = mesh_of(polygons);
    double least = infinity;
    for (std::size_t i = 0; i + 3 < floors.size(); ++i) {
      mesh.links.push_back({.name = std::to_string(i), .from = middle(i), .to = middle(i + 3)});
    }
    for (std::size_t i = 0; i < floors.size(); i += 3) {
      for (std::size_t k = 2; k < floors.size(); k += 3) {
        least = std::min(least, distance_between(floors[i], floors[k]));
      }
    }
    const auto gap = gap_on(set_of(mesh), middle(0), middle(2));
    ASSERT_TRUE(gap);
    EXPECT_NEAR(distance(gap->from, gap->to), least, 1e-9) << "round " << round;
    EXPECT_EQ(std::lround(gap->from.y / 0.7) % 3, 0);
  }
}

TEST(Gaps, FollowLinksOnlyTheirWayAndAreInTheLevelsFrame) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 4, 4), rectangle(10, 0, 14, 4), rectangle(15, 0, 19, 4)});
  mesh.links.push_back({.name = "drop", .from = {2, 0, 2}, .to = {12, 0, 2}, .both_ways = false});
  const MeshSet meshes = set_of(mesh, {Frame::Up::z});
  const Gap onward = gap_on(meshes, {2, -2, 0}, {17, -2, 0}).value();
  EXPECT_EQ(onward.from, (Vec3{14, -2, 0}));
  EXPECT_EQ(onward.to, (Vec3{15, -2, 0}));
  EXPECT_EQ(gap_on(meshes, {17, -2, 0}, {2, -2, 0}).value().to, (Vec3{4, -2, 0}));
  EXPECT_FALSE(gap_on(meshes, {2, -2, 0}, {12, -2, 0}));
}

}  // namespace
}  // namespace navkiln::test
