#include "audit.hpp"

#include <gmock/gmock.h>

#include "builder.hpp"
#include "support/meshes.hpp"

namespace navkiln::judge {
namespace {

using testing::HasSubstr;

// A floor of 10 by 10 with a wall along X = 0, and a brink on its other sides.
Scene yard() {
  levels::Builder builder;
  builder.floor({0, 0, 10, 10});
  builder.wall({-0.1, 0, 0}, {-0.1, 0, 10}, 3);
  return builder.finish();
}

NavMesh mesh_of(const levels::Rectangle& rectangle, double y = 0) {
  return test::mesh_of({{.corners = rectangle.at(y)}});
}

TEST(Audit, FindsNothingAtEitherEndOfTheTolerance) {
  for (const double margin : {0.491, 0.599}) {
    const NavMesh mesh = mesh_of({margin, margin, 10 - margin, 10 - margin}, 0.25);
    const auto [surface, walls, missing] = audit(yard(), mesh);
    for (const Findings& findings : {surface, walls, missing, walls_near_faces(yard(), mesh)}) {
      EXPECT_GT(findings.samples, 100);
      EXPECT_TRUE(findings.faults.empty()) << findings.text();
    }
  }
}

TEST(Audit, FindsAWallThatIsTooNearAndSaysWhy) {
  const NavMesh mesh = mesh_of({0.48, 0.5, 9.52, 9.5});
  const Findings walls = audit(yard(), mesh).walls;
  EXPECT_NEAR(walls.share(), 0.5, 0.02);
  EXPECT_THAT(walls.text(), HasSubstr("body, clearance 0.480"));
  EXPECT_THAT(walls.text(), HasSubstr("brink, clearance 0.480"));
  EXPECT_NEAR(walls_near_faces(yard(), mesh).share(), 0.25, 0.02);
}

TEST(Audit, FindsTheFloorThatAMeshLacks) {
  const Findings missing = audit(yard(), mesh_of({0.5, 0.5, 5, 9.5})).missing;
  EXPECT_NEAR(missing.share(), 0.5, 0.05);
  for (const Fault& fault : missing.faults) EXPECT_GT(fault.position.x, 5);
  EXPECT_THAT(missing.text(), HasSubstr("not on the mesh"));
}

TEST(Audit, AllowsAWallItsToleranceAtTheFootOfAGentleCliff) {
  levels::Builder builder;
  builder.floor({0, 0, 10, 10});
  builder.face({{10, 0, 0}, {10, 0, 10}, {16, 2.8, 10}, {16, 2.8, 0}});
  const Scene scene = builder.finish();
  const auto missing_with_wall_at = [&](double x) {
    NavMesh mesh = mesh_of({0.5, 0.5, x, 9.5});
    mesh.agent.slope = 20;
    return audit(scene, mesh, {.spacing = 0.2}).missing.faults.size();
  };
  EXPECT_EQ(missing_with_wall_at(9.9), 0);
  EXPECT_GT(missing_with_wall_at(9.85), 0);
}

TEST(Audit, AMeshInTheAirIsWrongInBothDirections) {
  const Audit found = audit(yard(), mesh_of({0.5, 0.5, 9.5, 9.5}, 1));
  EXPECT_EQ(found.surface.share(), 1);
  EXPECT_EQ(found.missing.share(), 1);
  EXPECT_THAT(found.surface.text(), HasSubstr("footing"));
}

}  // namespace
}  // namespace navkiln::judge
