#include <gtest/gtest.h>

#include <algorithm>
#include <navkiln/navkiln.hpp>

#include "levels.hpp"
#include "support/files.hpp"

#ifdef NAVKILN_HAS_PEERS
#include "peers/detour.hpp"
#include "peers/recast.hpp"
#endif

#include "support/seed.hpp"

namespace navkiln {
namespace {

using Outline = std::vector<Vec3>;

bool contains(const Outline& convex, Vec3 point) {
  for (std::size_t i = 0; i < convex.size(); ++i) {
    if (turn(convex[i], convex[(i + 1) % convex.size()], point) < 0) return false;
  }
  return true;
}

double gap_between_segments(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return 0;
  const auto gap = [](Vec3 point, Vec3 from, Vec3 to) {
    return ground_distance(point, nearest_on_segment(point, from, to));
  };
  return std::min({gap(a, c, d), gap(b, c, d), gap(c, a, b), gap(d, a, b)});
}

// Exact, seen from above, and zero if they overlap.
double gap_between(const Outline& one, const Outline& other) {
  if (contains(one, other.front()) || contains(other, one.front())) return 0;
  double gap = infinity;
  for (std::size_t i = 0; i < one.size(); ++i) {
    for (std::size_t j = 0; j < other.size(); ++j) {
      gap = std::min(gap, gap_between_segments(one[i], one[(i + 1) % one.size()], other[j],
                                               other[(j + 1) % other.size()]));
    }
  }
  return gap;
}

struct Floor {
  double size = 0;
  int pillars = 0;
};

void PrintTo(const Floor& floor, std::ostream* stream) { *stream << floor.size; }

class AmongPillars : public testing::TestWithParam<Floor> {
 protected:
  static void expect_at_least(const Config& config, double coverage, double least_clearance) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
      SCOPED_TRACE(testing::Message() << "seed " << seed);
      const auto field =
          levels::pillar_field(GetParam().size, GetParam().pillars, test::seed_from(seed));
      const auto mesh = bake_scene(field.scene, config, {.check = true}).meshes.mesh();

      double area = 0;
      double clearance = infinity;
      for (const PolygonId polygon : mesh->polygons.ids()) {
        Outline outline;
        for (const CornerId edge : mesh->polygons[polygon].corners) {
          const Vec3 corner = outline.emplace_back(mesh->start(edge));
          clearance = std::min(
              {clearance, corner.x, corner.z, field.size - corner.x, field.size - corner.z});
        }
        area += mesh->ground_area(polygon);
        for (const Outline& pillar : field.pillars) {
          clearance = std::min(clearance, gap_between(outline, pillar));
        }
      }
      EXPECT_GE(area / field.free_area(mesh->agent.radius), coverage);
      EXPECT_GE(clearance, least_clearance);
    }
  }
};

TEST_P(AmongPillars, TheMeshCoversTheFreeAreaAndKeepsItsDistance) {
  expect_at_least({}, 0.99, 0.49);
}

TEST_P(AmongPillars, TheSafePresetKeepsTheWholeRadius) {
  expect_at_least(Config().load("safe"), 0.98, 0.5);
  expect_at_least(Config().load("safe").set("walls.use=cells"), 0.92, 0.5);
}

TEST_P(AmongPillars, WallsOnTheCellsLoseAFewHundredthsOfTheArea) {
  expect_at_least(Config().set("walls.use=cells"), 0.955, 0.35);
}

INSTANTIATE_TEST_SUITE_P(Quality, AmongPillars,
                         testing::Values(Floor{30, 8}, Floor{40, 16}, Floor{50.1, 30},
                                         Floor{80, 80}),
                         [](const auto& instance) {
                           return std::to_string(instance.param.pillars) + "_pillars";
                         });

#ifdef NAVKILN_HAS_PEERS

class RecastsOwnLevel : public testing::TestWithParam<std::string> {};

TEST_P(RecastsOwnLevel, BakesToAboutRecastsAreaAndPolygons) {
  const auto file = test::public_data_dir() / "levels" / (GetParam() + ".obj");
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is missing";
  const Scene scene = read_scene({file});

  const auto mesh = bake_scene(scene, Config().load("recast-demo"), {.check = true}).meshes.mesh();
  EXPECT_EQ(validate(*mesh), std::vector<std::string>{});

  const MeshSummary ours = summarize(*mesh);
  const peers::RecastResult recast = peers::bake_with_recast(scene);
  EXPECT_GE(ours.area / recast.area, 0.95);
  EXPECT_LE(ours.area / recast.area, 1.12);
  EXPECT_LE(ours.polygons, 1.25 * recast.polygons);
}

INSTANTIATE_TEST_SUITE_P(Quality, RecastsOwnLevel,
                         testing::Values("dungeon", "nav_test", "undulating"),
                         [](const auto& instance) { return instance.param; });

TEST(Peers, RecastMeshesAFlatFloorButForItsRim) {
  const auto floor = levels::pillar_field(30, 0, 1);
  // Recast takes a cell off each side as a ledge, and two more for the radius.
  EXPECT_NEAR(peers::bake_with_recast(floor.scene).area, 28.2 * 28.2, 0.01);
}

TEST(Peers, DetourReachesEveryRoomOnOurPolygons) {
  const levels::Town town = levels::town(60, 1);
  const World world(bake_scene(town.scene).meshes);
  peers::Detour detour(world.mesh(), {.across = 2, .height = 4});
  for (const Vec3 place : town.places) {
    const double ours = world.find_path(town.street, place).ground_length;
    ASSERT_TRUE(detour.find_path(town.street, place));
    EXPECT_NEAR(detour.ground_length(), ours, 0.2 * ours);
  }
}

#else

TEST(Quality, MatchesRecasts) { GTEST_SKIP() << "Recast is not in this build"; }

#endif

}  // namespace
}  // namespace navkiln
