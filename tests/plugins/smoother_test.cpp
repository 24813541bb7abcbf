#include <gtest/gtest.h>

#include <algorithm>
#include <navkiln/stages/smoother.hpp>
#include <random>

#include "mesh_index.hpp"
#include "stage_context.hpp"
#include "support/cell_floor.hpp"
#include "support/meshes.hpp"
#include "support/plugins.hpp"

namespace navkiln::test {
namespace {

// A corridor that winds at random, as no planner's would.
Corridor random_corridor(const Trip& trip) {
  const NavMesh& mesh = *trip.queries.mesh().original;
  std::minstd_rand random(trip.from.polygon.value * 1000 + trip.to.polygon.value);
  std::vector<CornerId> entrance(mesh.polygons.size());
  std::vector<PolygonId> open{trip.from.polygon};
  while (!open.empty()) {
    std::swap(open.back(),
              open[open.size() - 1 - random() % std::min<std::size_t>(open.size(), 3)]);
    const PolygonId polygon = open.back();
    open.pop_back();
    for (const CornerId edge : mesh.polygons[polygon].corners) {
      const PolygonId next = mesh.corners[edge].neighbour;
      if (!next.valid() || entrance[next.value].valid()) continue;
      entrance[next.value] = edge;
      open.push_back(next);
    }
  }
  Corridor corridor;
  for (PolygonId polygon = trip.to.polygon; polygon != trip.from.polygon;) {
    corridor.insert(corridor.begin(), entrance[polygon.value]);
    polygon = mesh.corners[mesh.corners[corridor.front()].twin].neighbour;
  }
  return corridor;
}

// The cheapest way through five points on each portal. The true cheapest costs no more.
double sampled_cost(const Trip& trip, const Corridor& corridor, const AreaCosts& costs) {
  const NavMesh& mesh = *trip.queries.mesh().original;
  std::vector<std::pair<Vec3, double>> reached{{trip.from.position, 0}};
  double rate = costs[mesh.polygons[trip.from.polygon].area];
  const auto cost_at = [&](Vec3 point) {
    double least = infinity;
    for (const auto& [place, cost] : reached) {
      least = std::min(least, cost + rate * ground_distance(place, point));
    }
    return least;
  };
  for (const CornerId portal : corridor) {
    std::vector<std::pair<Vec3, double>> next;
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      const Vec3 point = lerp(mesh.start(portal), mesh.end(portal), share);
      next.emplace_back(point, cost_at(point));
    }
    reached = next;
    rate = costs[mesh.polygons[mesh.corners[portal].neighbour].area];
  }
  return cost_at(trip.to.position);
}

Array<MeshPoint> smoothed(const Loaded<Smoother>& smoother, const SmoothRequest& request) {
  StageContext context;
  const Array<MeshPoint> points = smoother.object->smooth(request, context);
  return {points.begin(), points.end()};
}

// The path through polygons that are given by their numbers.
std::vector<Vec3> path_through(const std::string& smoother, const NavMesh& mesh, Vec3 from,
                               const std::vector<int>& polygons, Vec3 to) {
  Corridor corridor;
  for (std::size_t i = 1; i < polygons.size(); ++i) {
    for (const CornerId edge : mesh.polygons[PolygonId(polygons[i - 1])].corners) {
      if (mesh.corners[edge].neighbour == PolygonId(polygons[i])) corridor.push_back(edge);
    }
  }
  const Array<MeshPoint> points =
      smoothed(load_plugin<Smoother>(smoother), {MeshIndex(mesh),
                                                 {from, PolygonId(polygons.front())},
                                                 {to, PolygonId(polygons.back())},
                                                 corridor,
                                                 mixed_costs(mesh)});
  std::vector<Vec3> path;
  for (const MeshPoint& point : points) path.push_back(point.position);
  return path;
}

class EverySmoother : public testing::TestWithParam<std::string> {
 protected:
  // Calls `check(trip, corridor, costs, path)` for random corridors, at uniform and mixed costs.
  template <class Check>
  void for_random_paths(Check check) const {
    const Loaded<Smoother> smoother = load_plugin<Smoother>(GetParam());
    for_random_trips([&](const Trip& trip) {
      if (!trip.on_one_island()) return;
      const NavMesh& mesh = *trip.queries.mesh().original;
      const Corridor corridor = random_corridor(trip);
      for (const AreaCosts& costs : {uniform_costs(mesh), mixed_costs(mesh)}) {
        check(trip, corridor, costs,
              smoothed(smoother, {trip.queries, trip.from, trip.to, corridor, costs}));
      }
    });
  }
};

// Those that promise the cheapest path through the corridor, or better.
class TautSmoother : public EverySmoother {};

std::string name_of(const testing::TestParamInfo<std::string>& test) { return test.param; }
INSTANTIATE_TEST_SUITE_P(, EverySmoother, testing::Values("funnel", "shortcut", "midpoints"),
                         name_of);
INSTANTIATE_TEST_SUITE_P(, TautSmoother, testing::Values("funnel", "shortcut"), name_of);

TEST_P(EverySmoother, StaysOnTheMeshAndRepeatsNoPoint) {
  for_random_paths([](const Trip& trip, const Corridor&, const AreaCosts& costs, const auto& path) {
    require(trip.cost_of(path, costs) < infinity, "the path can be walked");
    for (std::size_t i = 1; i < path.size() && path.size() > 2; ++i) {
      require(distance(path[i - 1].position, path[i].position) > 1e-6, "no point is repeated");
    }
  });
}

TEST_P(TautSmoother, BeatsEverySampledWayAndBendsAtEachPoint) {
  for_random_paths(
      [](const Trip& trip, const Corridor& corridor, const AreaCosts& costs, const auto& path) {
        require(trip.cost_of(path, costs) < sampled_cost(trip, corridor, costs) * 1.00001 + 1e-4,
                "no way through the corridor is cheaper");
        for (std::size_t i = 2; i < path.size(); ++i) {
          const Vec3 in = path[i - 1].position - path[i - 2].position;
          const Vec3 out = path[i].position - path[i - 1].position;
          require(length(cross(in, out)) > 1e-7 * length(in) * length(out) || dot(in, out) < 0,
                  "the path bends at each point");
        }
      });
}

TEST_P(TautSmoother, RefractsWhereTheCostChanges) {
  // The sines of the two legs are 0.8 on ground and 0.2 in mud, which costs four times as much.
  const double aside = 3 * 0.2 / std::sqrt(1 - 0.2 * 0.2);
  const NavMesh mesh = mesh_of({rectangle(0, 0, 9, 3), rectangle(0, 3, 9, 6, 0, "mud")});
  const auto path = path_through(GetParam(), mesh, {1, 0, 0}, {0, 1}, {5 + aside, 0, 6});
  ASSERT_EQ(path.size(), 3);
  EXPECT_LT(distance(path[1], {5, 0, 3}), 1e-4);
  EXPECT_EQ(path_through(GetParam(), mesh, {1, 0, 0}, {0, 1}, {1, 0, 6}).size(), 2);
}

TEST_P(TautSmoother, KeepsOutOfMudThatTheCorridorAvoids) {
  const NavMesh mesh = CellFloor{{".m.", "..."}}.mesh();
  EXPECT_EQ(path_through(GetParam(), mesh, {0.5, 0, 0.5}, {0, 3, 4, 5, 2}, {2.5, 0, 0.5}),
            (std::vector<Vec3>{{0.5, 0, 0.5}, {1, 0, 1}, {2, 0, 1}, {2.5, 0, 0.5}}));
}

TEST_P(TautSmoother, TurnsRightRoundAtALanding) {
  const NavMesh mesh = mesh_of({{{{-2, 0, 0}, {-2, 2, 4}, {0, 2, 4}, {0, 0, 0}}},
                                {{{-2, 2, 4}, {-2, 2, 6}, {2, 2, 6}, {2, 2, 4}, {0, 2, 4}}},
                                {{{0, 4, 0}, {0, 2, 4}, {2, 2, 4}, {2, 4, 0}}}});
  EXPECT_EQ(path_through(GetParam(), mesh, {0, 0, 0}, {0, 1, 2}, {0, 3, 2}),
            (std::vector<Vec3>{{0, 0, 0}, {0, 2, 4}, {0, 3, 2}}));
}

TEST(Funnel, StaysInItsCorridorWhereShortcutLeavesIt) {
  const NavMesh mesh = CellFloor{{"...", "..."}}.mesh();
  const std::vector detour{0, 3, 4, 5, 2};
  EXPECT_EQ(path_through("funnel", mesh, {0.5, 0, 0.5}, detour, {2.5, 0, 0.5}).size(), 4);
  EXPECT_EQ(path_through("shortcut", mesh, {0.5, 0, 0.5}, detour, {2.5, 0, 0.5}).size(), 2);
}

TEST(Midpoints, CrossesEachPortalInItsMiddleAndOnTheSurface) {
  const NavMesh mesh = mesh_of({rectangle(0, 0, 2, 4),
                                {{{2, 0, 0}, {2, 0, 4}, {6, 1, 2}, {6, 1, 0}}},
                                rectangle(6, 0, 8, 2, 1)});
  EXPECT_EQ(path_through("midpoints", mesh, {1, 0, 1}, {0, 1, 2}, {7, 1, 1}),
            (std::vector<Vec3>{{1, 0, 1}, {2, 0, 2}, {6, 1, 1}, {7, 1, 1}}));
}

TEST(Shortcut, BendsOnlyAtWallsAtUniformCost) {
  const Loaded<Smoother> shortcut = load_plugin<Smoother>("shortcut");
  for_random_trips([&](const Trip& trip) {
    if (!trip.on_one_island()) return;
    const NavMesh& mesh = *trip.queries.mesh().original;
    const Array<MeshPoint> path = smoothed(
        shortcut, {trip.queries, trip.from, trip.to, random_corridor(trip), uniform_costs(mesh)});
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
      const auto is_wall_there = [&](const Corner& corner) {
        return !corner.neighbour.valid() && mesh.vertices[corner.vertex] == path[i].position;
      };
      require(std::any_of(mesh.corners.begin(), mesh.corners.end(), is_wall_there),
              "each bend is at a wall");
    }
  });
}

}  // namespace
}  // namespace navkiln::test
