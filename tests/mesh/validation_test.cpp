#include <gtest/gtest.h>

#include <limits>

#include "support/errors.hpp"
#include "support/meshes.hpp"

namespace navkiln::test {
namespace {

std::string first_fault(const NavMesh& mesh) {
  const std::vector<std::string> faults = validate(mesh);
  return faults.empty() ? "valid" : faults.front();
}

NavMesh two_squares() { return mesh_of({rectangle(0, 0, 4, 4), rectangle(4, 0, 8, 4)}); }

template <class Damage>
std::string fault_after(Damage damage) {
  NavMesh mesh = two_squares();
  damage(mesh);
  return first_fault(mesh);
}

TEST(Validator, AcceptsStraightCornersPinchesAndStoreys) {
  EXPECT_EQ(first_fault(two_squares()), "valid");
  EXPECT_EQ(first_fault(mesh_of({{{{0, 0, 0}, {0, 0, 2}, {0, 0, 4}, {4, 0, 4}, {4, 0, 0}}},
                                 rectangle(4, 4, 8, 8),
                                 rectangle(1, 1, 6, 6, 3)})),
            "valid");
}

TEST(Validator, AcceptsAStraightCornerThatRoundingHasBent) {
  for (const double bend : {-1e-12, 1e-12}) {
    EXPECT_EQ(first_fault(mesh_of({{{{0, 0, 0},
                                     {bend, 0, 1},
                                     {0, 0, 2},
                                     {-bend, 0, 3},
                                     {0, 0, 4},
                                     {4, 0, 4},
                                     {4, 0, 0}}}})),
              "valid");
  }
}

TEST(Validator, FindsPolygonsOfTheWrongShape) {
  const auto fault = [](const std::vector<Vec3>& corners) {
    return first_fault(mesh_of({{corners}}));
  };
  EXPECT_SAYS(fault({{0, 0, 0}, {4, 0, 0}, {0, 0, 4}}), "faces down");
  EXPECT_SAYS(fault({{0, 0, 0}, {0, 0, 2}, {0, 0, 4}}), "no area");
  EXPECT_SAYS(fault({{0, 0, 0}, {0, 0, 4}, {1, 0, 1}, {4, 0, 0}}), "not convex");
  EXPECT_SAYS(fault({{0, 0, 0}, {0, 0, 4}, {0, 1, 4}, {4, 0, 0}}), "edge of no length");
  EXPECT_SAYS(fault({{0, 0, 10}, {6, 0, -8}, {-10, 0, 3}, {10, 0, 3}, {-6, 0, -8}}),
              "winds round itself");
}

TEST(Validator, FindsOverlapsAndTJunctions) {
  EXPECT_SAYS(first_fault(mesh_of({rectangle(0, 0, 4, 4), rectangle(3, 3, 6, 6, 0.05)})),
              "overlaps polygon 1");
  EXPECT_SAYS(
      first_fault(mesh_of({rectangle(0, 0, 4, 4), rectangle(4, 0, 8, 2), rectangle(4, 2, 8, 4)})),
      "not edge to edge");
}

TEST(Validator, TellsTheTipOfAThinHoleFromASeam) {
  const auto fault_with_gap = [](double gap) {
    return first_fault(mesh_of({rectangle(0, 0, 4, 4), {{{4, 0, 0}, {4 + gap, 0, 2}, {8, 0, 0}}}}));
  };
  EXPECT_EQ(fault_with_gap(3e-10), "valid");
  for (const double gap : {0.0, 1e-15, -3e-10})
    EXPECT_SAYS(fault_with_gap(gap), "not edge to edge");
}

TEST(Validator, FindsDetailThatDoesNotFit) {
  EXPECT_SAYS(
      fault_after([](NavMesh& mesh) { --mesh.surface.of_polygon[PolygonId(0)].last.value; }),
      "do not cover");
  EXPECT_SAYS(fault_after([](NavMesh& mesh) { mesh.surface.points[PointId(1)].x = -1; }),
              "reaches out");
  EXPECT_SAYS(fault_after([](NavMesh& mesh) {
                for (Vec3& point : mesh.surface.points) point.y += 1;
              }),
              "misses a corner");
  // The second square's centre is pulled onto the portal and lifted, in place of its first
  // triangle.
  EXPECT_SAYS(fault_after([](NavMesh& mesh) {
                IdRange<TriangleId>& detail = mesh.surface.of_polygon[PolygonId(1)];
                mesh.surface.points[mesh.surface.triangles[detail.first][0]] = {4, 1, 2};
                ++detail.first.value;
              }),
              "does not meet its neighbour's");
}

TEST(Validator, FindsBrokenStructure) {
  EXPECT_SAYS(fault_after([](NavMesh& mesh) { mesh.corners[CornerId(0)].vertex = VertexId(99); }),
              "out of range");
  EXPECT_SAYS(fault_after([](NavMesh& mesh) { mesh.corners[CornerId(2)].twin = CornerId(5); }),
              "does not point back");
  EXPECT_SAYS(fault_after([](NavMesh& mesh) { mesh.polygons[PolygonId(1)].area = Area{7}; }),
              "area type");
  EXPECT_SAYS(fault_after([](NavMesh& mesh) { mesh.polygons[PolygonId(1)].island = IslandId(1); }),
              "island");
  EXPECT_SAYS(fault_after([](NavMesh& mesh) { mesh.attributes["cover"] = {1.0}; }), "attribute");
  EXPECT_SAYS(
      fault_after([](NavMesh& mesh) { mesh.surface.triangles[TriangleId(0)][0] = PointId(99); }),
      "out of range");
  EXPECT_SAYS(fault_after([](NavMesh& mesh) {
                mesh.vertices[VertexId(0)].y = std::numeric_limits<double>::quiet_NaN();
              }),
              "finite");
  EXPECT_SAYS(fault_after([](NavMesh& mesh) { mesh.surface.points[PointId(0)].y = 1e200; }),
              "beyond 1e30");
}

TEST(Validator, FindsAnAgentOrAToleranceWithoutASize) {
  for (const double wrong : {-1.0, infinity, std::numeric_limits<double>::quiet_NaN()}) {
    for (const auto size : {&Agent::radius, &Agent::height, &Agent::climb, &Agent::slope}) {
      EXPECT_SAYS(fault_after([&](NavMesh& mesh) { mesh.agent.*size = wrong; }), "the agent's");
    }
    EXPECT_SAYS(fault_after([&](NavMesh& mesh) { mesh.height_tolerance = wrong; }), "tolerance");
  }
}

}  // namespace
}  // namespace navkiln::test
