#include "mesh_index.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "area_costs.hpp"
#include "support/cell_floor.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

constexpr Snap usual_snap{2, 4};

// Rises along z.
PolygonSketch ramp(double x0, double z0, double x1, double z1, double y0, double y1) {
  return {{{x0, y0, z0}, {x0, y1, z1}, {x1, y1, z1}, {x1, y0, z0}}};
}

struct Indexed {
  explicit Indexed(NavMesh made) : mesh(std::move(made)), index(mesh) {}

  [[nodiscard]] Vec3 snapped(Vec3 point) const {
    return index.nearest(point, usual_snap, nullptr).value().position;
  }
  [[nodiscard]] std::optional<double> walk(Vec3 from, Vec3 to, Corridor* crossed = nullptr) const {
    return index.walk_straight(index.nearest(from, {}, nullptr).value(),
                               index.nearest(to, {}, nullptr).value(), costs, crossed);
  }

  NavMesh mesh;
  MeshIndex index;
  AreaCosts costs = mixed_costs(mesh);
};

TEST(BoxTree, FindsWhatBruteForceFinds) {
  std::mt19937 random(test::seed_from(1));
  const auto point = [&](int range) {
    return Vec3{1.0 * (random() % range), 1.0 * (random() % range), 1.0 * (random() % range)};
  };
  std::vector<Bounds> boxes(1);  // an empty one, which touches nothing
  while (boxes.size() < 150) {
    const BoxTree tree(boxes);
    const Vec3 centre = point(40);
    const Bounds region = Bounds{centre, centre}.grown(point(20));
    std::vector<std::uint32_t> expected;
    double least = infinity;
    const auto gap = [&](std::uint32_t i) {
      return dot(boxes[i].low - centre, boxes[i].low - centre);
    };
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      if (!boxes[i].touches(region)) continue;
      expected.push_back(i);
      least = std::min(least, gap(i));
    }

    std::vector<std::uint32_t> found;
    tree.for_each_touching(region, [&](std::uint32_t i) { found.push_back(i); });
    std::sort(found.begin(), found.end());
    ASSERT_EQ(found, expected);
    double reach = infinity;
    tree.for_each_nearest_first(region, centre, reach,
                                [&](std::uint32_t i) { reach = std::min(reach, gap(i)); });
    ASSERT_EQ(reach, least);

    std::vector<std::pair<std::uint32_t, std::uint32_t>> touching;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      for (std::uint32_t j = i + 1; j < boxes.size(); ++j) {
        if (boxes[i].touches(boxes[j])) touching.emplace_back(i, j);
      }
    }
    decltype(touching) pairs;
    tree.for_each_touching_pair(
        [&](std::uint32_t i, std::uint32_t j) { pairs.emplace_back(i, j); });
    std::sort(pairs.begin(), pairs.end());
    ASSERT_EQ(pairs, touching);

    const Vec3 low = point(40);
    boxes.push_back({low, low + point(8)});
  }
}

TEST(Nearest, PicksTheNearerStoreyAndTheLowerOnATie) {
  const Indexed house(mesh_of({rectangle(0, 0, 9, 9, 3), rectangle(0, 0, 9, 9, 0)}));
  EXPECT_EQ(house.snapped({4, 1.4, 5}), (Vec3{4, 0, 5}));
  EXPECT_EQ(house.snapped({4, 1.6, 5}), (Vec3{4, 3, 5}));
  EXPECT_EQ(house.snapped({4, 1.5, 5}), (Vec3{4, 0, 5}));
}

TEST(Nearest, PrefersTheBalconyBesideToTheFloorFarBelow) {
  const Indexed hall(mesh_of({rectangle(0, 0, 9, 9, 0), rectangle(0, 0, 2, 9, 3)}));
  EXPECT_EQ(hall.snapped({2.4, 3, 5}), (Vec3{2, 3, 5}));
  EXPECT_EQ(hall.snapped({2.4, 1, 5}), (Vec3{2.4, 0, 5}));
}

TEST(Nearest, DoesNotSlideAlongASlope) {
  const Indexed hill(mesh_of({ramp(0, 0, 4, 4, 0, 4), ramp(0, 4, 4, 8, 4, 8)}));
  EXPECT_EQ(hill.snapped({1, 5.5, 3.5}), (Vec3{1, 3.5, 3.5}));
  EXPECT_EQ(hill.snapped({1, 2.5, 4.5}), (Vec3{1, 4.5, 4.5}));
}

TEST(Nearest, DoesNotSlideRoundACorner) {
  const Indexed hill(
      mesh_of({ramp(0, 0, 4, 4, 0, 4), ramp(0, 4, 4, 4.5, 4, 4.5), ramp(0, 4.5, 4, 8, 4.5, 8),
               ramp(4, 4.5, 8, 8, 4.5, 8), ramp(4, 0, 8, 4, 0, 4)}));
  EXPECT_EQ(hill.snapped({4.25, 5.5, 3.75}), (Vec3{4.25, 3.75, 3.75}));
}

TEST(Nearest, StaysWithinTheSnap) {
  const Indexed room(mesh_of({rectangle(0, 0, 4, 4)}));
  EXPECT_EQ(room.snapped({6, 4, 1}), (Vec3{4, 0, 1}));
  EXPECT_FALSE(room.index.nearest({5.5, 0, 5.5}, usual_snap, nullptr));
  EXPECT_FALSE(room.index.nearest({1, -4.01, 1}, usual_snap, nullptr));
  EXPECT_TRUE(room.index.nearest({1e6, 1e6, 1}, {infinity, infinity}, nullptr));
  EXPECT_FALSE(Indexed(mesh_of({})).index.nearest({}, usual_snap, nullptr));
}

TEST(Nearest, TakesHeightsFromTheDetail) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 4, 4)});
  mesh.surface.points[PointId(0)].y = 6;  // the fan's centre
  const Indexed mound(mesh);
  EXPECT_EQ(mound.snapped({2, 9, 2}), (Vec3{2, 6, 2}));
  EXPECT_EQ(mound.index.height(PolygonId(0), {1, 0, 2}), 3);
  EXPECT_EQ(mound.index.height(PolygonId(0), {-5, 0, 2}), 0);
}

TEST(Nearest, SkipsForbiddenAreas) {
  const Indexed shore(CellFloor{{".m"}}.mesh());
  const AreaCosts dry = costs_on(shore.mesh, {{"mud", infinity}});
  EXPECT_EQ(shore.index.nearest({1.5, 0, 0.5}, usual_snap, &dry)->position, (Vec3{1, 0, 0.5}));
}

TEST(WalkStraight, AgreesWithBruteForce) {
  for_random_trips([](const Trip& trip) {
    const MeshIndex index(*trip.queries.mesh().original);
    const AreaCosts costs = uniform_costs(*index.mesh().original);
    std::vector<MeshPoint> starts;
    std::vector<MeshPoint> goals;
    index.list_sides(trip.from, costs, starts);
    index.list_sides(trip.to, costs, goals);
    bool walkable = false;
    for (const MeshPoint& from : starts) {
      for (const MeshPoint& to : goals) {
        walkable |= index.walk_straight(from, to, costs, nullptr).has_value();
      }
    }
    require(walkable == trip.floor.in_plain_view(trip.from.position, trip.to.position),
            "what is in plain view, and nothing else, can be walked");
  });
}

TEST(WalkStraight, CostsTheSameBothWays) {
  for_random_trips([](const Trip& trip) {
    const AreaCosts costs = mixed_costs(*trip.queries.mesh().original);
    const auto there = trip.queries.walk_straight(trip.from, trip.to, costs, nullptr);
    const auto back = trip.queries.walk_straight(trip.to, trip.from, costs, nullptr);
    require(std::abs(there.value_or(-1) - back.value_or(-1)) < 1e-4, "both ways cost the same");
  });
}

TEST(WalkStraight, WeighsEachAreaAndTakesTheCheaperSideOfAnEdge) {
  const Indexed field(CellFloor{{".mr", "mm."}}.mesh());
  EXPECT_NEAR(*field.walk({0.5, 0, 0.5}, {3, 0, 0.5}), 0.5 + 4 + 0.5, 1e-6);
  EXPECT_NEAR(*field.walk({0, 0, 1}, {3, 0, 1}), 1 + 4 + 0.5, 1e-6);
}

TEST(WalkStraight, AppendsPortalsOnlyOnSuccess) {
  Indexed lane(CellFloor{{"..m."}}.mesh());
  Corridor crossed;
  ASSERT_TRUE(lane.walk({0.5, 0, 0.5}, {1.5, 0, 0.5}, &crossed));
  ASSERT_TRUE(lane.walk({1.5, 0, 0.5}, {3.5, 0, 0.5}, &crossed));
  lane.costs = costs_on(lane.mesh, {{"mud", infinity}});
  EXPECT_FALSE(lane.walk({0.5, 0, 0.5}, {3.5, 0, 0.5}, &crossed));
  ASSERT_EQ(crossed.size(), 3);
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(lane.mesh.corners[crossed[i]].neighbour, PolygonId(i + 1));
  }
}

TEST(WalkStraight, NeverChangesStorey) {
  // Two flights side by side with no gap, which meet at a landing.
  const Indexed stairs(mesh_of({ramp(-2, 0, 0, 4, 0, 2), rectangle(-2, 4, 0, 6, 2),
                                rectangle(0, 4, 2, 6, 2), ramp(0, 0, 2, 4, 4, 2)}));
  EXPECT_TRUE(stairs.walk({0, 0, 0}, {0, 2, 5}));
  EXPECT_TRUE(stairs.walk({0, 2, 5}, {0, 3, 2}));
  EXPECT_FALSE(stairs.walk({0, 0, 0}, {0, 3, 2}));
  EXPECT_FALSE(stairs.walk({0, 1, 2}, {0, 3, 2}));
}

TEST(MeshIndex, MakesAPassageForEachWayAlongALinkWhoseEndsAreNearTheMesh) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 4, 4), rectangle(10, 0, 14, 4)});
  mesh.links = {
      {.name = "back", .from = {11, 0, 1}, .to = {1, 0, 1}, .both_ways = false, .cost = 3},
      {.name = "lost", .from = {1, 0, 1}, .to = {7, 0, 1}},
      {.name = "plank", .from = {5, 1, 2}, .to = {9, 1, 2}}};
  const MeshIndex index(mesh);
  const MeshView& view = index.mesh();
  ASSERT_EQ(view.passages_from[PolygonId(0)].size(), 1U);
  ASSERT_EQ(view.passages_from[PolygonId(1)].size(), 2U);
  const Passage& plank = view.passages[view.passages_from[PolygonId(0)].first];
  EXPECT_EQ(plank.from.position, (Vec3{4, 0, 2}));
  EXPECT_EQ(plank.to.polygon, PolygonId(1));
  EXPECT_EQ(plank.length, 6);
  EXPECT_EQ(view.passages[view.passages_from[PolygonId(1)].first].length, 3);
  ASSERT_EQ(index.unattached_links().size(), 1U);
  EXPECT_EQ(index.unattached_links().front()->name, "lost");
}

TEST(MeshIndex, FindsTheNearestPointOnlyBelowOrOnlyOnAnIsland) {
  const Indexed storeys(mesh_of({rectangle(0, 0, 4, 4), rectangle(0, 0, 4, 4, 3)}));
  const auto height = [&](double y, const NearestFilter& filter) {
    return storeys.index.nearest_where({2, y, 2}, usual_snap, filter).value().position.y;
  };
  EXPECT_EQ(height(2.5, {}), 3);
  EXPECT_EQ(height(2.5, {.downward = true}), 0);
  EXPECT_EQ(height(2.95, {.downward = true}), 3);
  EXPECT_EQ(height(0, {.island = IslandId(1)}), 3);
}

}  // namespace
}  // namespace navkiln::test
