#include <gtest/gtest.h>

#include "builder.hpp"
#include "levels.hpp"
#include "support/baking.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

World with_planner(const MeshSet& meshes, const std::string& name) {
  return World(meshes, config_with({"planner.use=" + name}));
}

TEST(ThetaStar, CrossesOpenGroundInOneLineAtAnyAngle) {
  levels::Builder builder;
  builder.floor({0, 0, 50, 50});
  const World world = with_planner(checked_bake(builder.finish()).meshes, "theta-star");
  for (const Vec3 goal : {Vec3{47.3, 0, 11.9}, {3, 0, 40}, {40, 0, 41}, {3.1, 0, 4.1}}) {
    EXPECT_EQ(world.find_path({3, 0, 4}, goal).points.size(), 2);
  }
}

TEST(ThetaStar, IsNearlyTheShortestWhereTheGridIsNot) {
  const MeshSet meshes = checked_bake(levels::pillar_field(30, 25, seed_from(1)).scene).meshes;
  const World exact = with_planner(meshes, "polyanya");
  const World theta = with_planner(meshes, "theta-star");
  const World grid = with_planner(meshes, "grid");
  const std::vector<SurfacePoint> points = exact.random_points(40, {.seed = seed_from(1)});
  double shortest = 0;
  double by_theta = 0;
  double by_grid = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const auto length_in = [&](const World& world) {
      return world.find_path(points[i - 1].position, points[i].position).ground_length;
    };
    EXPECT_GE(length_in(theta), length_in(exact) - 1e-9);
    shortest += length_in(exact);
    by_theta += length_in(theta);
    by_grid += length_in(grid);
  }
  EXPECT_LT(by_theta, 1.01 * shortest);
  EXPECT_GT(by_grid, 1.03 * shortest);
}

}  // namespace
}  // namespace navkiln::test
