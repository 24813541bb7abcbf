// The stages that work on cells: voxelizers, filters, erosion and regions.

#include <gtest/gtest.h>

#include "builder.hpp"
#include "levels.hpp"
#include "open_field_builder.hpp"
#include "pipeline.hpp"
#include "random.hpp"
#include "stage_checks.hpp"
#include "support/baking.hpp"
#include "support/cases.hpp"
#include "support/plugins.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

constexpr Tile tile{.x = -3, .z = -3, .width = 46, .depth = 46, .halo = 3};

// On multiples of 1/1024, as the host gives them. `coarse` puts them on cell corners, where ties
// are.
std::vector<GridTriangle> random_triangles(levels::Random& random, bool coarse) {
  const auto snapped = [&](double value) {
    const double steps = coarse ? 1 : 1024;
    return std::round(value * steps) / steps;
  };
  std::vector<GridTriangle> triangles;
  while (triangles.size() < 30) {
    const Vec3 centre{random.between(0, 40), random.between(0, 900), random.between(0, 40)};
    const double reach = random.between(0, 1) < 0.5 ? 2 : 40;
    GridTriangle triangle{.slope = static_cast<Slope>(triangles.size())};
    for (Vec3& corner : triangle.corners) {
      corner = {snapped(centre.x + random.between(-reach, reach)),
                snapped(centre.y + random.between(-reach, reach)),
                snapped(centre.z + random.between(-reach, reach))};
    }
    auto& [a, b, c] = triangle.corners;
    if (triangles.size() % 5 == 0) b = {a.x, b.y, a.z};  // a wall
    if (cross(b - a, c - a) != Vec3{}) triangles.push_back(triangle);
  }
  return triangles;
}

TEST(Voxelizers, AgreeCellByCellToOneStep) {
  const auto conservative = load_plugin<Voxelizer>("conservative");
  const auto clipping = load_plugin<Voxelizer>("clipping");
  levels::Random random(test::seed_from(1));
  StageContext context;
  std::size_t compared = 0;
  for (int round = 0; round < 40; ++round) {
    for (const GridTriangle& triangle : random_triangles(random, round % 2 == 1)) {
      context.begin();
      const VoxelizeRequest request{tile, {&triangle, 1}};
      const SolidField ours = conservative.object->voxelize(request, context);
      const SolidField reference = clipping.object->voxelize(request, context);
      ASSERT_EQ(ours.first, reference.first) << "round " << round;
      for (const SpanId span : ours.spans.ids()) {
        ASSERT_NEAR(ours.spans[span].bottom, reference.spans[span].bottom, 1);
        ASSERT_NEAR(ours.spans[span].top, reference.spans[span].top, 1);
        ASSERT_EQ(ours.spans[span].covered_corners, reference.spans[span].covered_corners);
      }
      compared += ours.spans.size();
    }
  }
  EXPECT_GT(compared, 50'000);
}

class EveryVoxelizer : public testing::TestWithParam<std::string> {
 protected:
  std::vector<Span> column_of(const std::vector<GridTriangle>& triangles, int x, int z) {
    const SolidField field = voxelizer_.object->voxelize({tile, triangles}, context_);
    const auto spans = field.spans[field.column(tile.column(x - tile.x, z - tile.z))];
    return {spans.begin(), spans.end()};
  }

 private:
  Loaded<Voxelizer> voxelizer_ = load_plugin<Voxelizer>(GetParam());
  StageContext context_;
};

TEST_P(EveryVoxelizer, GivesAWallOnACellBorderTheCellBehindIt) {
  const GridTriangle facing_high_x{{Vec3{5, 0, 0}, {5, 30, 0}, {5, 0, 9}}, 9000};
  EXPECT_EQ(column_of({facing_high_x}, 4, 0).size(), 1);
  EXPECT_EQ(column_of({facing_high_x}, 5, 0).size(), 0);
  const GridTriangle facing_low_z{{Vec3{0, 0, 5}, {0, 30, 5}, {9, 0, 5}}, 9000};
  EXPECT_EQ(column_of({facing_low_z}, 0, 4).size(), 0);
  EXPECT_EQ(column_of({facing_low_z}, 0, 5).size(), 1);
}

TEST_P(EveryVoxelizer, TakesTheFlattestSlopeAndTheHighestAreaNearTheTopInAnyOrder) {
  const auto face = [](double low, double high, Slope slope, int area) {
    return GridTriangle{
        {Vec3{0, low, 0}, {0, high, 1}, {1, high, 0}}, slope, static_cast<Area>(area)};
  };
  std::vector triangles{face(0, 0, 0, 1), face(0, 4, 3000, 2), face(4, 5, 6000, 3)};
  const auto by_slope = [](const GridTriangle& a, const GridTriangle& b) {
    return a.slope < b.slope;
  };
  do {
    const std::vector<Span> spans = column_of(triangles, 0, 0);
    ASSERT_EQ(spans.size(), 1);
    EXPECT_EQ(std::tuple(spans[0].bottom, spans[0].top, spans[0].slope, spans[0].area),
              std::tuple(0, 5, 3000, static_cast<Area>(3)));
    EXPECT_EQ(std::pair(spans[0].tread_slope, spans[0].tread_depth),
              (std::pair<Slope, std::uint16_t>(0, 5)));
  } while (std::next_permutation(triangles.begin(), triangles.end(), by_slope));
}

TEST_P(EveryVoxelizer, HoldsAnyNumberOfStoreys) {
  std::vector<GridTriangle> triangles;
  for (int i = 0; i < 300; ++i) {
    const double y = (i * 7) % 300 * 10;
    triangles.push_back({{Vec3{-9, y, -9}, {-9, y, 99}, {99, y, -9}}});
  }
  const std::vector<Span> spans = column_of(triangles, 1, 1);
  ASSERT_EQ(spans.size(), 300);
  for (int i = 0; i < 300; ++i) EXPECT_EQ(spans[i].top, 10 * i);
}

INSTANTIATE_TEST_SUITE_P(Voxelizers, EveryVoxelizer, testing::Values("conservative", "clipping"),
                         [](const auto& instance) { return instance.param; });

bool crosses(const Scene& scene, const Assignments& assignments) {
  return static_cast<bool>(
      World(checked_bake(scene, assignments).meshes).find_path({2, 0, 3}, {18, 0, 3}));
}

TEST(Steps, LetTheAgentOverASteepRidgeThatIsLowerThanItsClimb) {
  const auto with_ridge = [](double height) {
    levels::Builder builder;
    builder.floor({0, 0, 20, 6});
    builder.face({{10, 0, 0}, {10, 0, 6}, {10.1, height, 6}, {10.1, height, 0}});
    return builder.finish();
  };
  EXPECT_TRUE(crosses(with_ridge(0.4), {}));
  EXPECT_FALSE(crosses(with_ridge(0.4), {"filters.use=ledges,headroom"}));
  EXPECT_FALSE(crosses(with_ridge(0.5), {}));
}

TEST(Headroom, ShutsAPassageThatIsLowerThanTheAgent) {
  const auto with_beam = [](double height) {
    levels::Builder builder;
    builder.floor({0, 0, 20, 6});
    builder.box({10, height, 3}, {1, 0.5, 8});
    return builder.finish();
  };
  EXPECT_TRUE(crosses(with_beam(2), {}));
  EXPECT_FALSE(crosses(with_beam(1.9), {}));
  EXPECT_TRUE(crosses(with_beam(2), {"walls.use=cells"}));
  EXPECT_FALSE(crosses(with_beam(1.9), {"walls.use=cells"}));
  EXPECT_TRUE(crosses(with_beam(1.9), {"walls.use=cells", "filters.use=steps,ledges"}));
}

TEST(Ledges, RemoveOnlyCellsThatOverhang) {
  levels::Builder builder;
  builder.floor({0, 0, 10.1, 10});
  const Scene scene = builder.finish();
  EXPECT_EQ(summary_of(scene, {"agent.radius=0"}).bounds.high, (Vec3{10, 0, 10}));
  EXPECT_EQ(summary_of(scene, {"agent.radius=0", "filters.use=[]"}).bounds.high,
            (Vec3{10.25, 0, 10}));
}

// Two storeys, with holes at random in the lower one.
OpenField floors_with_holes(levels::Random& random, const GridAgent& agent, Memory* memory) {
  SolidField solids(memory);
  for (std::size_t column = 0; column < tile.column_count(); ++column) {
    solids.first.push_back(solids.spans.next_id());
    if (random.between(0, 1) > 0.01) solids.spans.push_back({});
    solids.spans.push_back({.bottom = 50, .top = 50});
  }
  solids.first.push_back(solids.spans.next_id());
  const Scene scene;
  const FilterRequest request{tile, agent, solids, scene};
  return build_open_field(request, areas_by_slope(request, memory), memory);
}

// The least `gap` from a floor to any cell that its storey lacks.
template <class Gap>
double clearance(const OpenField& field, FloorId floor, Gap gap) {
  double least = infinity;
  for (int z = -1; z <= tile.depth; ++z) {
    for (int x = -1; x <= tile.width; ++x) {
      const bool missing = !tile.holds(x, z) || (field.height[floor] == 0 &&
                                                 field.column(tile.column(x, z)).size() == 1);
      if (missing)
        least = std::min(least,
                         gap(std::abs(x - field.cell[floor].x), std::abs(z - field.cell[floor].z)));
    }
  }
  return least;
}

template <class Gap>
void expect_erodes_by(const Loaded<Erosion>& erosion, Gap gap) {
  levels::Random random(test::seed_from(1));
  StageContext context;
  for (const double radius : {0.0, 1.0, 2.0, 2.5, 6.3}) {
    const GridAgent agent{.radius = radius, .height = 20, .climb = 4};
    OpenField field = floors_with_holes(random, agent, context.scratch());
    erosion.object->erode({tile, agent}, field, context);
    check_floors(field, tile, 1);
    for (const FloorId floor : field.floors()) {
      ASSERT_EQ(field.walkable(floor), clearance(field, floor, gap) >= radius)
          << "radius " << radius << " at " << field.cell[floor].x << ", " << field.cell[floor].z;
    }
  }
}

TEST(Euclidean, MatchesTheBruteForceDistanceOnEachStorey) {
  for (const auto& [measure, inset] : {std::pair("centre", 0.5), std::pair("whole-cell", 1.0)}) {
    expect_erodes_by(load_plugin<Erosion>("euclidean", {std::string("measure=") + measure}),
                     [=](int dx, int dz) {
                       return std::hypot(std::max(dx - inset, 0.0), std::max(dz - inset, 0.0));
                     });
  }
}

TEST(Chamfer, MatchesTheBruteForceOctagonOnEachStorey) {
  expect_erodes_by(load_plugin<Erosion>("chamfer"),
                   [](int dx, int dz) { return std::max(dx, dz) + std::min(dx, dz) / 2.0 - 1; });
}

std::int64_t regions_of(const Scene& scene, const std::string& plugin) {
  return checked_bake(scene, {"regions.use=" + plugin, "grid.tile=0"})
      .counters.at("regions.regions");
}

TEST(Watershed, MakesARegionOfEachRoom) {
  levels::Builder builder;
  builder.floor({0, 0, 30, 10});
  for (const double x : {10.0, 20.0}) builder.wall({x, 0, -1}, {x, 0, 11}, 3, {{.along = 6}});
  const Scene rooms = builder.finish();
  EXPECT_EQ(regions_of(rooms, "watershed"), 3);
  EXPECT_EQ(regions_of(rooms, "layers"), 1);
}

TEST(Monotone, ForksAndJoinsRoundAPost) {
  levels::Builder builder;
  builder.floor({0, 0, 10, 10});
  builder.box({5, 0, 5}, {0.5, 3, 0.5});
  EXPECT_EQ(regions_of(builder.finish(), "monotone"), 4);
}

TEST(Layers, TakeASpiralApartTurnByTurn) {
  levels::Builder builder;
  builder.spiral({.inner_radius = 2, .outer_radius = 6, .pitch = 3, .turns = 2.5});
  const std::int64_t regions = regions_of(builder.finish(), "layers");
  EXPECT_GE(regions, 3);
  EXPECT_LE(regions, 5);
}

}  // namespace
}  // namespace navkiln::test
