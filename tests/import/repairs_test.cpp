#include <algorithm>
#include <random>

#include "import/importing.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using Points = std::vector<Vec3>;

Points box(double x0, double z0, double x1, double z1, double y = 0) {
  return {{x0, y, z0}, {x0, y, z1}, {x1, y, z1}, {x1, y, z0}};
}

// Each face has vertices of its own.
FinishedMesh faces(const std::vector<Points>& rings) {
  FinishedMesh mesh;
  for (const Points& ring : rings) {
    Face& face = mesh.faces.emplace_back();
    for (const Vec3& point : ring) face.vertices.push_back(mesh.vertices.add(point));
  }
  return mesh;
}

// As Unity lays them out.
FinishedMesh fans(const std::vector<Points>& rings) {
  FinishedMesh mesh = faces(rings);
  for (const Face& polygon : std::exchange(mesh.faces, {})) {
    const std::vector<VertexId>& ids = polygon.vertices;
    for (std::size_t i = 2; i < ids.size(); ++i) {
      mesh.faces.push_back({.vertices = {ids[0], ids[i - 1], ids[i]}});
    }
  }
  return mesh;
}

Imported imported(const FinishedMesh& mesh, const std::vector<std::string>& assignments = {}) {
  return Imported(import_mesh(mesh, config_with(assignments)));
}

FinishedMesh square_beside_two(double step, double gap = 0) {
  return fans({box(0, 0, 4, 4), box(4 + gap, 0, 8, 2, step), box(4 + gap, 2, 8, 4, step)});
}

TEST(Welding, ASquareBesideTwoRectanglesIsOneIslandUnlessTheStepIsHigh) {
  for (const auto& [step, islands] : {std::pair(0.0, 1U), {0.03, 1U}, {0.06, 2U}, {3.0, 2U}}) {
    const Imported result = imported(square_beside_two(step));
    EXPECT_EQ(result.mesh().island_count, islands) << step;
    EXPECT_EQ(result.summary.polygons, 3U);
    EXPECT_DOUBLE_EQ(result.summary.area, 32);
    EXPECT_EQ(result.repaired("t_junctions"), 2 - islands);
    EXPECT_EQ(result.repaired("replaced_details"), 0U);
  }
}

TEST(Welding, TheGroundAndTheHeightHaveTolerancesOfTheirOwn) {
  EXPECT_EQ(imported(square_beside_two(0, 0.008)).mesh().island_count, 1U);
  EXPECT_EQ(imported(square_beside_two(0, -0.008)).mesh().island_count, 1U);
  EXPECT_EQ(imported(square_beside_two(0, 0.03)).mesh().island_count, 2U);
  EXPECT_EQ(imported(square_beside_two(0, 0.03), {"import.weld=0.04"}).mesh().island_count, 1U);
  EXPECT_EQ(imported(square_beside_two(0.3), {"import.weld_height=0.4"}).mesh().island_count, 1U);
}

TEST(Welding, AFormatMayAllowHigherSeams) {
  FinishedMesh mesh = square_beside_two(0.5);
  mesh.seam_height = 0.9;
  EXPECT_EQ(imported(mesh).mesh().island_count, 1U);
}

TEST(Welding, FacesThatTouchAtAPointStayApart) {
  EXPECT_EQ(imported(faces({box(0, 0, 1, 1), box(1, 1, 2, 2)})).mesh().island_count, 2U);
}

TEST(Welding, TurnedBrickworkInFloatsKeepsItsPolygonsAndIsOneIsland) {
  std::mt19937 random(test::seed_from(1));
  for (int trial = 0; trial < 24; ++trial) {
    const double angle = 0.27 * trial;
    const double away = trial % 3 * 150;
    std::vector<Points> bricks;
    for (int row = 0; row < 4; ++row) {
      for (int x = 0, end = 0; x < 12; x = end) {
        end = std::min(12, x + 1 + static_cast<int>(random() % 4));
        for (Vec3& point : bricks.emplace_back(box(x, row, end, row + 1))) {
          point = {static_cast<float>(away + point.x * std::cos(angle) - point.z * std::sin(angle)),
                   static_cast<float>(0.2 * point.x),
                   static_cast<float>(point.x * std::sin(angle) + point.z * std::cos(angle))};
        }
      }
    }
    const Imported kept = imported(fans(bricks));
    const Imported merged = imported(fans(bricks), {"import.polygons=merge"});
    EXPECT_EQ(kept.summary.polygons, bricks.size()) << trial;
    for (const Imported* result : {&kept, &merged}) {
      EXPECT_EQ(result->mesh().island_count, 1U) << trial;
      EXPECT_NEAR(result->summary.area, 48, 1e-2) << trial;
      EXPECT_EQ(result->repaired("replaced_details"), 0U) << trial;
    }
  }
}

TEST(Cleaning, WindingsAgreeAndNeedlessFacesAreReported) {
  Points upside_down = box(2, 0, 4, 2);
  std::reverse(upside_down.begin(), upside_down.end());
  const Imported result = imported(faces({box(0, 0, 2, 2),
                                          upside_down,
                                          box(0, 0, 2, 2),
                                          {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}},
                                          {{4, 0, 0}, {4, 0, 2}, {4, 0, 2}, {5, 0, 1}}}));
  EXPECT_EQ(result.summary.polygons, 3U);
  EXPECT_EQ(result.mesh().island_count, 1U);
  for (const char* kind :
       {"flipped_faces", "duplicate_faces", "degenerate_faces", "repeated_corners"}) {
    EXPECT_EQ(result.repaired(kind), 1U) << kind;
  }
}

TEST(Cleaning, OverlapIsRefusedWithItsPlaceUnlessAllowed) {
  const FinishedMesh mesh = faces({box(0, 0, 2, 2), box(1, 1, 3, 3)});
  EXPECT_SAYS(error_of([&] { import_mesh(mesh); }), "overlaps polygon 1");
  EXPECT_SAYS(import_mesh(mesh, config_with({"import.strict=false"})).warnings.at(0), "overlaps");
  EXPECT_SAYS(error_of([] { import_mesh(faces({{{0, 0, 0}, {2, 0, 2}, {0, 0, 2}, {2, 0, 0}}})); }),
              "crosses itself");
}

TEST(Shapes, AFaceThatCrossesItselfAtACornerIsNotBlamedOnThePartition) {
  const Points bow{{5, 0, 0}, {4, 0, 0}, {4, 0, -1}, {4, 0, -4}, {1, 0, -4}};
  EXPECT_SAYS(error_of([&] { import_mesh(faces({bow})); }), "the face with a corner at");
}

TEST(Shapes, APolygonThatIsConcaveByNoiseStaysOne) {
  const Imported result =
      imported(fans({{{0, 0, 0}, {1e-6, 0.5, 2}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}}}));
  EXPECT_EQ(result.summary.polygons, 1U);
  EXPECT_EQ(result.repaired("straightened_corners"), 1U);
}

TEST(Shapes, AConcaveFaceIsCutUp) {
  const Points ell{{0, 0, 0}, {0, 0, 4}, {2, 0, 4}, {2, 0, 2}, {4, 0, 2}, {4, 0, 0}};
  const Imported polygon = imported(faces({ell}));
  EXPECT_EQ(polygon.repaired("split_faces"), 1U);
  EXPECT_DOUBLE_EQ(polygon.summary.area, 12);
  EXPECT_EQ(polygon.mesh().island_count, 1U);

  const Imported fan = imported(fans({ell}));
  EXPECT_EQ(fan.counters.at("weld.recovered_polygons"), 0);
  EXPECT_DOUBLE_EQ(fan.summary.area, 12);
}

TEST(Shapes, UnitysPolygonsAreKeptUnlessMergingIsAskedFor) {
  const FinishedMesh mesh = fans({box(0, 0, 2, 2), box(2, 0, 4, 2)});
  EXPECT_EQ(imported(mesh).summary.polygons, 2U);
  EXPECT_EQ(imported(mesh, {"import.polygons=merge"}).summary.polygons, 1U);
  EXPECT_EQ(imported(mesh, {"import.polygons=merge", "merge.use=none"}).summary.polygons, 4U);
}

TEST(Shapes, LooseTrianglesAreMergedWithinTheirAreaTypeAndKeepTheirHeights) {
  FinishedMesh mesh = faces({{{0, 0, 0}, {0, 0, 2}, {2, 0, 2}}, {{0, 0, 0}, {2, 0, 2}, {2, 1, 0}}});
  const Imported one = imported(mesh);
  EXPECT_EQ(one.summary.polygons, 1U);
  EXPECT_NEAR(World(one.meshes).nearest({1, 0, 1}).value().position.y, 0, 1e-9);

  mesh.faces[1].area = "mud";
  const Imported two = imported(mesh);
  ASSERT_EQ(two.summary.polygons, 2U);
  EXPECT_EQ(two.mesh().area_name(PolygonId(1)), "mud");
}

TEST(Shapes, AStatedWallOutlastsMergingAndPasses) {
  FinishedMesh mesh = faces({box(0, 0, 2, 2), box(2, 0, 4, 2), box(9, 9, 10, 10)});
  mesh.faces[0].walls = {false, false, true, false};
  EXPECT_EQ(imported(mesh).mesh().island_count, 3U);
  EXPECT_EQ(imported(mesh, {"import.polygons=merge"}).mesh().island_count, 3U);

  const Imported pruned = imported(mesh, {"islands.min_area=2"});
  EXPECT_EQ(pruned.mesh().island_count, 2U);
  EXPECT_SAYS(pruned.warnings.at(0), "drops 1 of 3 polygons");
}

TEST(Input, NoAxisIsFlippedUnlessAskedFor) {
  const FinishedMesh mesh = fans({box(1, 2, 3, 5, 7)});
  EXPECT_EQ(imported(mesh).summary.bounds.low, (Vec3{1, 7, 2}));
  const Imported mirrored = imported(mesh, {"input.mirror=x", "input.scale=2"});
  EXPECT_EQ(mirrored.summary.bounds.low, (Vec3{-6, 14, 4}));
  EXPECT_TRUE(mirrored.repairs.empty());

  const FinishedMesh z_up = fans({{{0, 0, 1}, {2, 0, 1}, {2, 3, 1}, {0, 3, 1}}});
  EXPECT_EQ(imported(z_up, {"input.up=z"}).summary.bounds.high, (Vec3{2, 3, 1}));
  EXPECT_SAYS(error_of([&] { import_mesh(z_up); }), "input.up");
}

TEST(Links, AreNamedSavedHashedKeptByPassesAndWarnedOf) {
  FinishedMesh mesh = faces({box(0, 0, 3, 3), box(5, 0, 8, 3), box(9, 9, 10, 10)});
  const std::string plain_hash = imported(mesh, {"islands.min_area=2"}).summary.hash;
  const Link hop{"hop", {1, 0, 1}, {6, 0, 1}, false, "jump", 20};
  mesh.links = {hop, hop, {.from = {1, 0, 1}, .to = {60, 0, 1}}};
  const Imported result = imported(mesh, {"islands.min_area=2"});
  EXPECT_NE(result.summary.hash, plain_hash);
  EXPECT_SAYS(result.warnings.at(1), "\"link 1,0,1 to 60,0,1\" ends off the mesh");

  const ScratchDir dir;
  result.meshes.save(dir / "links.navkiln");
  const MeshSet loaded = MeshSet::load(dir / "links.navkiln");
  EXPECT_EQ(loaded.mesh()->links, result.mesh().links);
  EXPECT_EQ(loaded.mesh()->links.at(0), hop);
  EXPECT_EQ(loaded.mesh()->links.at(1).name, "hop 1,0,1 to 6,0,1");
  EXPECT_EQ(loaded.mesh()->links.size(), 2);

  NavMesh broken = result.mesh();
  broken.links[1].name = "hop";
  EXPECT_SAYS(validate(broken).at(0), "no name of its own");
  broken.links[0].area = "lava";
  EXPECT_SAYS(validate(broken).at(0), "area type is unknown");
}

}  // namespace
}  // namespace navkiln::test
