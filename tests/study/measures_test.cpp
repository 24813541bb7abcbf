// Each measure, on meshes and samples whose answers are known.
#include <gtest/gtest.h>

#include <numbers>
#include <set>

#include "area_costs.hpp"
#include "hashing.hpp"
#include "mesh_measures.hpp"
#include "path_judge.hpp"
#include "results.hpp"
#include "support/meshes.hpp"

namespace navkiln::study {
namespace {

using test::rectangle;

NavMesh for_agent(const std::vector<test::PolygonSketch>& polygons, const char* name = "default") {
  NavMesh mesh = test::mesh_of(polygons);
  mesh.agent = {.name = name, .radius = 1, .height = 2};
  return mesh;
}

// A floor from -1 to 11, on which the agent can stand from 0 to 10.
MeshSet square_reference() {
  NavMesh truth = for_agent({rectangle(0, 0, 10, 10)});
  truth.attributes[wanted_attribute].add(1);
  MeshSet reference = test::set_of(truth);
  NavMesh bare = for_agent({rectangle(-0.75, -0.75, 10.75, 10.75)}, bare_agent);
  bare.agent.radius = 0.25;
  reference.meshes.push_back(std::make_shared<const NavMesh>(bare));
  return reference;
}

TEST(MeshMeasures, AShiftedMeshMissesSomeAreaAndInventsSome) {
  Figures figures =
      measure_against(for_agent({rectangle(4, 0, 10.5, 10, 0.25)}), square_reference());
  EXPECT_NEAR(figures["coverage"], 0.6, 1e-3);
  EXPECT_NEAR(figures["covered_area"], 60, 0.1);
  EXPECT_NEAR(figures["wrong_area"], 5, 0.1);
  EXPECT_NEAR(figures["least_clearance"], 0.5, 1e-9);
  EXPECT_NEAR(figures["wall_clearance"], 1, 1e-9);
  EXPECT_NEAR(figures["height_error_worst"], 0.25, 1e-9);
}

TEST(MeshMeasures, AnotherStoreyCoversNothing) {
  Figures figures = measure_against(for_agent({rectangle(0, 0, 10, 10, 3)}), square_reference());
  EXPECT_EQ(figures["coverage"], 0);
  EXPECT_EQ(figures["wrong_share"], 1);
  EXPECT_EQ(figures["least_clearance"], 0);
}

TEST(MeshMeasures, ASliverIsNotRound) {
  Figures figures = measure_shapes(for_agent({rectangle(0, 0, 1, 1), rectangle(1, 0, 100, 1)}));
  EXPECT_NEAR(figures["roundness"], std::numbers::pi * (0.25 + 99e-4) / 2, 1e-12);
  EXPECT_EQ(figures["slivers"], 0.5);
}

class Judge : public testing::Test {
 protected:
  // An L of three squares with mud in its bend, a square that touches it at a corner, and an upper
  // storey.
  NavMesh mesh =
      for_agent({rectangle(0, 0, 2, 2), rectangle(2, 0, 4, 2, 0, "mud"), rectangle(2, 2, 4, 4),
                 rectangle(4, 4, 6, 6), rectangle(0, 0, 4, 4, 5)});
  std::map<std::string, double> costs;

  Answer judge(const std::vector<Vec3>& points, const std::optional<Query>& query = {}) {
    return PathJudge(mesh, costs_on(mesh, costs), {1, 1})
        .judge(query.value_or(Query{points.front(), points.back()}), points);
  }
};

TEST_F(Judge, APathMayGrazeACornerButNotCutIt) {
  EXPECT_DOUBLE_EQ(judge({{1, 0, 1}, {3, 0, 3}}).length, std::sqrt(8));
  EXPECT_DOUBLE_EQ(judge({{0, 0, 2}, {2, 0, 2}, {2, 0, 4}}).length, 4);
  EXPECT_EQ(judge({{1, 0, 1.01}, {3, 0, 3}}).status, "invalid");
}

TEST_F(Judge, NoPathPassesAPinchAFloorOrAForbiddenArea) {
  EXPECT_EQ(judge({{3, 0, 3}, {4, 0, 4}, {5, 0, 5}}).status, "invalid");
  EXPECT_EQ(judge({{1, 0, 1}, {3, 5, 1}}).status, "invalid");
  costs["mud"] = infinity;
  EXPECT_EQ(judge({{1, 0, 1}, {3, 0, 3}}).status, "invalid");
}

TEST_F(Judge, APathMustReachItsGoalAndSnappingCountsAsLength) {
  EXPECT_EQ(judge({{1, 0, 1}, {2, 0, 1}}, Query{{1, 0, 1}, {3, 0, 1}}).status, "invalid");
  const Answer snapped = judge({{1, 0, 1}, {4, 0, 1}}, Query{{1, 0, 1}, {4.5, 0, 1}});
  EXPECT_DOUBLE_EQ(snapped.length, 3.5);
  EXPECT_DOUBLE_EQ(snapped.snap, 0.25);
}

TEST_F(Judge, ALinkIsValidInItsOwnDirection) {
  mesh.links.push_back({.name = "lift", .from = {1, 0.2, 1}, .to = {1, 5, 3}, .both_ways = false});
  const Answer up = judge({{3, 0, 1}, {1, 0, 1}, {1, 5, 3}, {3, 5, 3}});
  EXPECT_TRUE(up.solved() && up.uses_link);
  EXPECT_EQ(judge({{1, 5, 3}, {1, 0, 1}}).status, "invalid");
}

// Its reader may have taken any of it from a second file, whose own hash is not known.
TEST(LevelHash, CoversAFinishedMesh) {
  Scene scene{.mesh = FinishedMesh{.vertices = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}},
                                   .faces = {{{VertexId(0), VertexId(1), VertexId(2)}}}}};
  std::set<std::string> hashes{hash_of(scene)};
  const auto is_new = [&] { return hashes.insert(hash_of(scene)).second; };
  EXPECT_FALSE(is_new());
  scene.mesh->vertices.front().y = 1;
  EXPECT_TRUE(is_new());
  scene.mesh->faces.front().area = "mud";
  EXPECT_TRUE(is_new());
  scene.mesh->faces.front().walls = {true, false, false};
  EXPECT_TRUE(is_new());
  scene.mesh->links.emplace_back();
  EXPECT_TRUE(is_new());
  scene.mesh->costs["mud"] = 4;
  EXPECT_TRUE(is_new());
}

TEST(Statistics, IntervalsFollowStudentsTable) {
  const Estimate estimate = Estimate::of(std::vector{1.0, 2.0, 3.0, 4.0, 5.0});
  EXPECT_NEAR(estimate.interval().high, 3 + 2.7764 * std::sqrt(0.5), 1e-4);  // 4 degrees of freedom
  EXPECT_NEAR((estimate - estimate).interval().high, 2.3060, 1e-4);          // 8
  EXPECT_FALSE(Estimate::of(std::vector{1.0}).interval().has_bounds());
  EXPECT_DOUBLE_EQ(quantile_of({4, 1, 2, 3}, 0.5), 2.5);
}

TEST(Ranking, ADifferenceWithinTheNoiseIsATie) {
  std::vector<Row> rows;
  for (const std::vector<double>& times :
       {std::vector{20.0, 21.0, 19.0}, {10.0, 12.0, 11.0}, {9.0, 12.0, 10.5}}) {
    const Estimate estimate = Estimate::of_logarithms(times);
    rows.push_back({.index = rows.size(),
                    .values = {{"query_us", estimate.exponential().value}},
                    .estimates = {{"query_us", estimate}}});
  }
  const Measure& measure = measure_named("query_us");
  EXPECT_EQ(compare(rows[1], rows[2], measure).verdict, Verdict::same);
  EXPECT_EQ(compare(rows[0], rows[1], measure).verdict, Verdict::higher);
  rank_rows(rows, measure);
  EXPECT_EQ(rows[1].rank, 1);
  EXPECT_EQ(rows[2].rank, 3);
  EXPECT_EQ(rows[2].index, 0U);
}

}  // namespace
}  // namespace navkiln::study
