// Area types come from the highest face.

#include <gtest/gtest.h>

#include "builder.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

// A strip from z = 0 to 12 that rises along X.
void add_slope(levels::Builder& builder, const std::string& part, double west, double east) {
  builder.part(part);
  builder.face({{0, west, 0}, {0, west, 12}, {30, east, 12}, {30, east, 0}});
}

// Squares of a plane that rises along both axes, with exact corners.
void add_squares(levels::Builder& builder, const levels::Rectangle& whole, double side, Vec3 rise) {
  const auto at = [&](double x, double z) { return Vec3{x, rise.y + rise.x * x + rise.z * z, z}; };
  for (int column = 0; whole.x0 + column * side < whole.x1; ++column) {
    for (int row = 0; whole.z0 + row * side < whole.z1; ++row) {
      const double x = whole.x0 + column * side;
      const double z = whole.z0 + row * side;
      const double east = std::min(whole.x0 + (column + 1) * side, whole.x1);
      const double south = std::min(whole.z0 + (row + 1) * side, whole.z1);
      builder.exact_triangle(at(x, z), at(x, south), at(east, south));
      builder.exact_triangle(at(x, z), at(east, south), at(east, z));
    }
  }
}

class AreaTypes : public testing::TestWithParam<std::string> {
 protected:
  // Each part is the area type of its name.
  static NavMesh mesh_of(const Scene& scene, Assignments assignments = {}) {
    assignments.push_back("voxelizer.use=" + GetParam());
    for (const Part& part : scene.parts) {
      const std::string& name = part.names.front();
      if (name != "ground") assignments.push_back(("areas." + name + "=").append(name));
    }
    return *checked_bake(scene, assignments).meshes.mesh();
  }

  static double area_of(const Scene& scene, const std::string& name) {
    const NavMesh mesh = mesh_of(scene, {"simplifier.use=none"});
    double area = 0;
    for (const PolygonId polygon : mesh.polygons.ids()) {
      if (mesh.area_name(polygon) == name) area += mesh.ground_area(polygon);
    }
    return area;
  }
};

TEST_P(AreaTypes, ACamberedRoadLiesOnALevelField) {
  levels::Builder builder;
  builder.part("ground");
  builder.floor({0, 0, 40, 12});
  builder.part("road");
  builder.face({{0, 0.05, 6}, {0, 0.1, 8}, {40, 0.1, 8}, {40, 0.05, 6}});
  builder.face({{40, 0.05, 10}, {40, 0.1, 8}, {0, 0.1, 8}, {0, 0.05, 10}});
  EXPECT_EQ(area_of(builder.finish(), "road"), 156);
}

TEST_P(AreaTypes, TheShoreIsWhereTheBeachRisesThroughTheWater) {
  for (const double level : {0.0, 0.033, -7.07}) {
    for (const double depth : {0.05, 0.2, 3.0, 8.0}) {
      levels::Builder builder;
      add_slope(builder, "ground", level - depth, level + 2 * depth);
      builder.part("water");
      builder.floor({0, 0, 11.9, 12}, level);
      EXPECT_EQ(area_of(builder.finish(), "water"), 9.5 * 11) << level << ' ' << depth;
    }
  }
}

TEST_P(AreaTypes, TheHigherOfTwoFacesWithinOneStepWinsWhateverItsName) {
  for (const double rise : {0.0, 9.0}) {
    for (const auto& [upper, lower] :
         {std::pair{"ground", "water"}, {"water", "ground"}, {"ice", "water"}, {"water", "ice"}}) {
      levels::Builder builder;
      add_slope(builder, lower, 0.04, 0.04 + rise);
      add_slope(builder, upper, 0.045, 0.045 + rise);
      EXPECT_EQ(area_of(builder.finish(), upper), 29 * 11) << upper << " on " << lower;
    }
  }
}

TEST_P(AreaTypes, ACoplanarRoadWinsHoweverEitherIsCutIntoTriangles) {
  for (const Vec3 rise : {Vec3{0, 0.03, 0}, Vec3{0.013, 1, 0.007}, Vec3{-0.61, 0, 0.37}}) {
    for (const char* under : {"ground", "grass"}) {
      levels::Builder builder;
      builder.part(under);
      add_squares(builder, {0, 0, 20, 12}, 1.37, rise);
      builder.part("road");
      add_squares(builder, {2, 4, 18, 8}, 0.93, rise);
      EXPECT_EQ(area_of(builder.finish(), "road"), 16 * 4) << rise.x << ' ' << under;
    }
  }
}

TEST_P(AreaTypes, AStripThatMissesTheMiddlesOfItsCellsIsKept) {
  levels::Builder builder;
  builder.part("ground");
  builder.floor({0, 0, 10, 10});
  builder.part("wire");
  builder.floor({5.15, 0, 5.22, 10});
  EXPECT_EQ(area_of(builder.finish(), "wire"), 9 * 0.25);
}

TEST_P(AreaTypes, WaterDoesNotClimbOntoTheRimOfAPier) {
  levels::Builder builder;
  builder.part("water");
  builder.floor({0, 0, 20, 10});
  builder.part("pier");
  builder.slab(levels::Rectangle{4.95, 2, 10.05, 8}.at(0.3), 1);
  EXPECT_EQ(area_of(builder.finish(), "pier"), 6 * 5.5);
}

TEST_P(AreaTypes, ASteepFaceThatIsSteppedOverKeepsItsOwn) {
  for (const double foot : {0.0, 0.2}) {
    levels::Builder builder;
    builder.part("ground");
    builder.floor({0, 0, 10, 10});
    builder.part("spikes");
    builder.face({{5.1, foot, 2}, {5.1, foot, 8}, {5.15, 0.4, 8}, {5.15, 0.4, 2}});
    EXPECT_EQ(area_of(builder.finish(), "spikes"), 6 * 0.25) << foot;
  }
}

TEST_P(AreaTypes, DependNeitherOnTheOrderOfTrianglesNorOnTiles) {
  levels::Random random(test::seed_from(1));
  levels::Builder builder;
  builder.part("ground");
  builder.floor({0, 0, 16, 16});
  for (const char* part : {"ground", "mud", "road"}) {
    builder.part(part);
    for (int i = 0; i < 20; ++i) {
      const Vec3 centre{random.between(3, 13), 0, random.between(3, 13)};
      std::vector<Vec3> corners = levels::circle(centre, random.between(0.1, 3), 3);
      for (Vec3& corner : corners) corner.y = i % 2 * random.between(-0.05, 0.05);
      builder.face(corners);
    }
  }
  const Scene scene = builder.finish();
  EXPECT_EQ(summarize(mesh_of(levels::shuffled(scene, 1))).hash, summarize(mesh_of(scene)).hash);

  const auto areas = [&](const char* tile) {
    const NavMesh mesh = mesh_of(scene, {tile, "simplifier.use=none"});
    std::array<double, 3> sums{};
    for (const PolygonId polygon : mesh.polygons.ids()) {
      sums.at(static_cast<std::size_t>(mesh.polygons[polygon].area)) += mesh.ground_area(polygon);
    }
    return sums;
  };
  EXPECT_EQ(areas("grid.tile=9"), areas("grid.tile=0"));
}

INSTANTIATE_TEST_SUITE_P(, AreaTypes, testing::Values("conservative", "clipping"),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace navkiln::test
