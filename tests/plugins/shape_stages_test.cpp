// The stages that work on shapes: contours, simplifiers, partitions, merges and details.

#include <gtest/gtest.h>

#include <algorithm>

#include <navkiln/kit/geometry/rings.hpp>
#include "builder.hpp"
#include "levels.hpp"
#include "pipeline.hpp"
#include "random.hpp"
#include "stage_checks.hpp"
#include "support/baking.hpp"
#include "support/cases.hpp"
#include "support/plugins.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

// Contours and simplifiers move only the walls of `cells`.
Assignments on_cells(Assignments assignments) {
  assignments.emplace_back("walls.use=cells");
  return assignments;
}

std::vector<std::pair<Vec3, Vec3>> walls_of(const Scene& scene, const Assignments& assignments) {
  const auto mesh = checked_bake(scene, on_cells(assignments)).meshes.mesh();
  std::vector<std::pair<Vec3, Vec3>> walls;
  for (const CornerId edge : mesh->corners.ids()) {
    if (!mesh->corners[edge].twin.valid()) walls.emplace_back(mesh->start(edge), mesh->end(edge));
  }
  return walls;
}

// How far a simplifier's walls stray from the unsimplified ones, in cells.
struct Straying {
  double inward = 0;
  double outward = 0;
  double corners = 0;  // as a share of the unsimplified ones
};

Straying straying_of(const std::string& simplifier) {
  const Scene scene = levels::pillar_field(40, 12, 1).scene;
  const Assignments chosen{"simplifier.use=" + simplifier};
  const auto raw = walls_of(scene, {"simplifier.use=none"});
  const auto walls = walls_of(scene, chosen);
  const World world(checked_bake(scene, on_cells(chosen)).meshes);
  Straying straying{.corners = 1.0 * walls.size() / raw.size()};
  for (const auto& [corner, next] : raw) {
    double away = infinity;
    for (const auto& [a, b] : walls)
      away = std::min(away, kit::ground_distance_to_segment(corner, a, b));
    double& side = world.nearest(corner, {.snap = Snap{0, 1}}) ? straying.outward : straying.inward;
    side = std::max(side, away / 0.25);
  }
  return straying;
}

TEST(Simplifiers, StayWithinTheirTolerances) {
  for (const char* simplifier : {"douglas-peucker", "visvalingam"}) {
    const Straying straying = straying_of(simplifier);
    EXPECT_LE(straying.inward, 1.3) << simplifier;
    EXPECT_LE(straying.outward, 0.75) << simplifier;
    EXPECT_GT(straying.outward, 0) << simplifier;
    EXPECT_LT(straying.corners, 0.5) << simplifier;
  }
}

TEST(Inward, NeverMovesAWallTowardsTheObstacle) {
  const Straying straying = straying_of("inward");
  EXPECT_LT(straying.outward, 1e-9);
  EXPECT_LE(straying.inward, 1.3);
  EXPECT_LT(straying.corners, 0.5);
}

TEST(Simplifiers, MoveNoWallOutwardWhereErosionLeftNoMargin) {
  const Scene scene = levels::pillar_field(40, 12, 1).scene;
  const World raw(checked_bake(scene, {"agent.radius=0", "simplifier.use=none"}).meshes);
  for (const auto& [a, b] : walls_of(scene, {"agent.radius=0"})) {
    for (const double t : {0.25, 0.5, 0.75})
      EXPECT_TRUE(raw.nearest(lerp(a, b, t), {.snap = Snap{0, 1}}));
  }
}

TEST(Simplifiers, LeaveExactWallsWhereTheyAre) {
  const Scene scene = levels::pillar_field(40, 12, 1).scene;
  const double area = summary_of(scene, {"simplifier.use=none"}).area;
  for (const std::string name : {"douglas-peucker", "visvalingam", "inward"}) {
    EXPECT_NEAR(
        summary_of(scene, {"simplifier.use=" + name, "simplifier." + name + ".max_error=100"}).area,
        area, 1e-9)
        << name;
  }
}

TEST(DouglasPeucker, SplitsOverlongWalls) {
  levels::Builder builder;
  builder.floor({0, 0, 30, 30});
  const Scene floor = builder.finish();
  EXPECT_EQ(walls_of(floor, {"simplifier.douglas-peucker.max_edge=0"}).size(), 4);
  for (const auto& [a, b] : walls_of(floor, {"simplifier.douglas-peucker.max_edge=5"})) {
    EXPECT_LE(ground_distance(a, b), 5);
  }
}

TEST(Simplifiers, KeepEveryHoleAtAnyTolerance) {
  const Scene scene = levels::pillar_field(40, 16, 2).scene;
  // Euler's formula: a connected floor has one hole more for each portal beyond a spanning tree.
  const auto holes = [&](const Assignments& assignments) {
    const auto mesh = checked_bake(scene, on_cells(assignments)).meshes.mesh();
    const auto portals = std::count_if(mesh->corners.begin(), mesh->corners.end(),
                                       [](const Corner& corner) { return corner.twin.valid(); }) /
                         2;
    const std::size_t edges = mesh->corners.size() - portals;
    return 1 + edges - mesh->vertices.size() - mesh->polygons.size();
  };
  for (const std::string name : {"douglas-peucker", "visvalingam"}) {
    for (const char* tile : {"grid.tile=0", "grid.tile=16"}) {
      const std::string table = "simplifier." + name;
      EXPECT_EQ(holes({tile, "simplifier.use=" + name, table + ".max_error=100",
                       table + ".max_outward=100"}),
                16)
          << name << ", " << tile;
    }
  }
}

TEST(MarchingSquares, CutsEachCornerByHalfACell) {
  levels::Builder builder;
  builder.floor({0, 0, 10, 10});
  const Scene floor = builder.finish();
  const Assignments exact{"contours.use=marching-squares", "simplifier.use=none"};
  EXPECT_EQ(walls_of(floor, exact).size(), 8);
  EXPECT_EQ(summary_of(floor, on_cells(exact)).area, 81 - 4 * 0.125 * 0.125 / 2);
}

// One outline, from rings of (x, z). Equal points are one vertex.
Outlines outline_of(const std::vector<std::vector<std::array<double, 2>>>& rings) {
  Outlines outlines(std::pmr::get_default_resource());
  for (const auto& ring : rings) {
    const CornerId first = outlines.corners.next_id();
    for (const auto& [x, z] : ring) {
      VertexId id(0);
      while (outlines.vertices.holds(id) && outlines.vertices[id].position != Vec3{x, 0, z})
        id = id + 1;
      if (!outlines.vertices.holds(id)) outlines.vertices.add({{x, 0, z}, FloorId(1)});
      outlines.corners.add({id, wall});
    }
    outlines.rings.add({first, outlines.corners.next_id()});
  }
  outlines.outlines.push_back({RegionId(1), Area::ground, outlines.rings.ids()});
  return outlines;
}

Polygons triangles_of(const Outlines& outlines, const std::string& plugin, StageContext& context) {
  OpenField field(context.scratch());
  field.cell.resize(2);
  field.area = {Area::blocked, Area::ground};
  Polygons triangles = load_plugin<Partition>(plugin).object->partition({outlines}, context);
  check_polygons(triangles, outlines, field);
  return triangles;
}

class EveryTriangulator : public testing::TestWithParam<std::string> {
 protected:
  std::size_t count(const std::vector<std::vector<std::array<double, 2>>>& rings) {
    return triangles_of(outline_of(rings), GetParam(), context_).pieces.size();
  }

 private:
  StageContext context_;
};

TEST_P(EveryTriangulator, KeepsStraightCorners) {
  EXPECT_EQ(count({{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {3, 0}, {2, 0}, {1, 0}}}), 5);
}

TEST_P(EveryTriangulator, TakesHolesThatLieInARow) {
  EXPECT_EQ(count({{{0, 0}, {0, 3}, {7, 3}, {7, 0}},
                   {{5, 1}, {6, 1}, {6, 2}, {5, 2}},
                   {{1, 1}, {2, 1}, {2, 2}, {1, 2}},
                   {{3, 1}, {4, 1}, {4, 2}, {3, 2}}}),
            16 + 2 * 3 - 2);
}

// Long slats among the posts hide the corners that are nearest to them.
TEST_P(EveryTriangulator, TakesHundredsOfHolesThatHideEachOther) {
  levels::Random random(seed_from(1));
  std::vector<std::vector<std::array<double, 2>>> rings{{{0, 0}, {0, 200}, {200, 200}, {200, 0}}};
  for (int column = 0; column < 30; ++column) {
    for (double z = 1; z < 150;) {
      const double x = 1.0 + 6 * column + random.below(4);
      const double end = z + (random.chance(0.2) ? 40 : 1);
      rings.push_back({{x, z}, {x + 1, z}, {x + 1, end}, {x, end}});
      z = end + 1 + random.below(4);
    }
  }
  EXPECT_EQ(count(rings), 4 * rings.size() + 2 * (rings.size() - 1) - 2);
}

TEST_P(EveryTriangulator, TakesARingThatTouchesItself) {
  EXPECT_EQ(
      count({{{0, 0}, {0, 3}, {2, 3}, {2, 2}, {1, 2}, {1, 1}, {2, 1}, {2, 2}, {3, 2}, {3, 0}}}), 8);
}

INSTANTIATE_TEST_SUITE_P(Partitions, EveryTriangulator, testing::Values("ear-clipping", "cgal"),
                         [](const auto& instance) { return instance.param.substr(0, 3) + "_"; });

TEST(Cgal, ChoosesTheDelaunayDiagonalWhereTheShortestIsAnother) {
  const Outlines kite = outline_of({{{0, 0}, {10, 1}, {20, 0}, {10, -21}}});
  StageContext context;
  const auto uses_of_first_vertex = [&](const std::string& plugin) {
    const Polygons triangles = triangles_of(kite, plugin, context);
    return std::count(triangles.corners.begin(), triangles.corners.end(), VertexId(0));
  };
  EXPECT_EQ(uses_of_first_vertex("ear-clipping"), 2);
  EXPECT_EQ(uses_of_first_vertex("cgal"), 1);
}

TEST(Merges, JoinTrianglesUpToTheirCornerLimitAndKeepTheArea) {
  const Scene scene = levels::pillar_field(30, 8, 1).scene;
  const MeshSummary triangles = summary_of(scene, {"merge.use=none"});
  std::vector<std::string> hashes;
  for (const std::string name : {"longest-edge", "largest-area"}) {
    const auto mesh = checked_bake(scene, {"merge.use=" + name, "merge." + name + ".max_corners=5"})
                          .meshes.mesh();
    const MeshSummary merged = summarize(*mesh);
    EXPECT_NEAR(merged.area, triangles.area, 1e-9) << name;
    EXPECT_LT(merged.polygons, 0.6 * triangles.polygons) << name;
    for (const Polygon& polygon : mesh->polygons) EXPECT_LE(polygon.corners.size(), 5) << name;
    hashes.push_back(merged.hash);
  }
  EXPECT_NE(hashes[0], hashes[1]);
}

// The greatest height error over rolling ground, at the level's own vertices.
double worst_height_error(const Assignments& assignments) {
  levels::Builder builder;
  const auto ground = [](int x, int z) {
    return Vec3{1.0 * x, 1.5 * std::sin(x / 4.0) * std::cos(z / 5.0), 1.0 * z};
  };
  for (int x = 0; x < 40; ++x) {
    for (int z = 0; z < 40; ++z)
      builder.face({ground(x, z), ground(x, z + 1), ground(x + 1, z + 1), ground(x + 1, z)});
  }
  const World world(checked_bake(builder.finish(), assignments).meshes);
  double worst = 0;
  for (int x = 1; x < 40; ++x) {
    for (int z = 1; z < 40; ++z) {
      worst = std::max(worst, distance(world.nearest(ground(x, z)).value().position, ground(x, z)));
    }
  }
  return worst;
}

TEST(Delaunay, FollowsTheGroundToItsTolerancePlusOneStep) {
  EXPECT_LE(worst_height_error({}), 0.26);
  EXPECT_LE(worst_height_error({"grid.cell_height=0.02"}), 0.06);
}

TEST(Flat, AddsNoPointsAndStillMeetsAcrossTiles) {
  const Scene hills = levels::hills(40, 1);
  const auto mesh = checked_bake(hills, {"detail.use=flat", "grid.tile=32"}).meshes.mesh();
  EXPECT_EQ(mesh->surface.triangles.size(), mesh->corners.size() - 2 * mesh->polygons.size());
  EXPECT_GT(worst_height_error({"detail.use=flat"}), 0.5);
}

}  // namespace
}  // namespace navkiln::test
