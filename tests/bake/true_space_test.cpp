#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "audit.hpp"
#include "obstacle_course.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/files.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln {
namespace {

MeshSet bake_course(const levels::ObstacleCourse& course, int tile = 128) {
  const Config config =
      test::config_with({"islands.min_area=0", fmt::format("grid.tile={}", tile)});
  return bake_scene(course.scene, config, {.threads = 1, .check = true}).meshes;
}

void expect_pairs_hold(const levels::ObstacleCourse& course, int tile) {
  const World world(bake_course(course, tile));
  for (const auto& [from, to, connected, between] : course.pairs) {
    const Path path = world.find_path(from, to, {.snap = Snap{.across = 0.01, .height = 0.45}});
    EXPECT_EQ(to_string(path.status), connected ? "ok" : "unreachable")
        << "across " << between << ", with grid.tile = " << tile;
  }
}

// A failure names the NAVKILN_RANDOM_SEED that makes its course the first.
template <class Check>
void for_each_course(Check check) {
  for (int round = 0; round < test::rounds(10); ++round) {
    const std::uint64_t seed = test::seed_from(round);
    SCOPED_TRACE(fmt::format("NAVKILN_RANDOM_SEED={}", seed));
    check(levels::obstacle_course(6, seed), seed);
  }
}

TEST(TrueSpace, TheMeshIsWhereTheJudgeLetsTheAgentStand) {
  for_each_course([](const levels::ObstacleCourse& course, std::uint64_t seed) {
    const auto [surface, walls, missing] =
        judge::audit(course.scene, *bake_course(course).mesh(), {.seed = seed});
    EXPECT_TRUE(surface.faults.empty()) << "the mesh is unfit at " << surface.text();
    EXPECT_TRUE(walls.faults.empty()) << "its walls are unfit at " << walls.text();
    EXPECT_TRUE(missing.faults.empty()) << "it lacks " << missing.text();
  });
}

TEST(TrueSpace, WhatIsConnectedDoesNotDependOnTheTileSize) {
  for_each_course([](const levels::ObstacleCourse& course, std::uint64_t) {
    for (const int tile : {0, 16, 37, 128}) expect_pairs_hold(course, tile);
  });
}

TEST(TrueSpace, WhatIsConnectedDoesNotDependOnTurningTheLevel) {
  for_each_course([](const levels::ObstacleCourse& course, std::uint64_t seed) {
    levels::Random random(~seed);
    for (const double yaw : {90.0, random.between(0, 360), random.between(0, 360)}) {
      SCOPED_TRACE(fmt::format("turned by {}", yaw));
      expect_pairs_hold(levels::placed(course, {.yaw = yaw}), 128);
    }
  });
}

struct Figures {
  double points_held = 0;
  double trips_lost = 0;
  double polygon_ratio = 0;  // to release 1.0's
  judge::Findings near_walls;
};

// A trip is lost if it has no path, or one that is both a tenth and a unit longer.
Figures measure(const Scene& scene, const nlohmann::json& reference) {
  const World world(bake_scene(scene, {}).meshes);
  std::vector<Vec3> points;
  double held = 0;
  for (const auto& point : reference.at("points")) {
    points.push_back({point.at(0), point.at(1), point.at(2)});
    if (world.nearest(points.back(), {.snap = Snap{.across = 1e-6, .height = 0.45}})) ++held;
  }
  double trips = 0;
  double lost = 0;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const auto& known = reference.at("length_to_next").at(i);
    if (known.is_null()) continue;
    const double length = known;
    const Path path = world.find_path(points[i], points[i + 1]);
    ++trips;
    if (!path || path.ground_length > std::max(1.1 * length, length + 1)) ++lost;
  }
  return {held / points.size(), lost / trips,
          world.mesh().polygons.size() / reference.at("polygons_in_1_0").get<double>(),
          judge::walls_near_faces(scene, world.mesh())};
}

TEST(TrueSpace, GameLevelsKeepTheirPlacesAndTripsInFewPolygons) {
  const std::filesystem::path data = test::public_data_dir();
  if (!std::filesystem::exists(data / "reference")) GTEST_SKIP() << data << " is missing";

  const std::array<std::string, 5> names{"cube2_auster", "cube2_cyanide", "cube2_institute",
                                         "cube2_pandora", "cube2_steelribs"};
  double polygon_ratio = 1;
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    Scene scene = read_scene({data / "levels" / (name + ".obj")});
    for (Vec3& vertex : scene.vertices) vertex = vertex * 0.05;
    const Figures figures = measure(
        scene, nlohmann::json::parse(test::read_text(data / "reference" / (name + ".json"))));
    fmt::print(
        "{:16} points held {:5.1f}%, trips lost {:4.1f}%, wall points too near {:5.2f}%, "
        "polygons {:.2f}x\n",
        name, 100 * figures.points_held, 100 * figures.trips_lost, 100 * figures.near_walls.share(),
        figures.polygon_ratio);
    EXPECT_GE(figures.points_held, 0.98);
    EXPECT_LE(figures.trips_lost, 0.01);
    EXPECT_LE(figures.near_walls.share(), 0.001) << figures.near_walls.text();
    polygon_ratio *= std::pow(figures.polygon_ratio, 1.0 / names.size());
  }
  fmt::print("polygons {:.2f}x in the geometric mean\n", polygon_ratio);
  EXPECT_LE(polygon_ratio, 2.3);
}

}  // namespace
}  // namespace navkiln
