#include <fmt/core.h>
#include <gtest/gtest.h>

#include <navkiln/bake.hpp>
#include <navkiln/stages/smoother.hpp>

#include "edit/editing.hpp"
#include "levels.hpp"
#include "mesh_index.hpp"
#include "random.hpp"
#include "support/cell_floor.hpp"
#include "support/search.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln::test {
namespace {

// Draws places and edits on a mesh. Half of them lie exactly on a lattice of half units.
class Dice {
 public:
  Dice(const NavMesh& mesh, std::uint64_t seed) : mesh_(mesh), random_(test::seed_from(seed)) {}

  Vec3 place() {
    const PolygonId polygon(random_.below(mesh_.polygons.size()));
    const IdRange<CornerId> corners = mesh_.polygons[polygon].corners;
    const Vec3 corner = mesh_.start(corners.first + random_.below(corners.size()));
    const Vec3 point = lerp(corner, mesh_.centre(polygon), random_.between(0, 1));
    if (random_.chance(0.5)) return point;
    return {std::round(2 * point.x) / 2, point.y, std::round(2 * point.z) / 2};
  }

  // Adds or moves one of a few things.
  Edit edit(bool with_links) {
    const std::string name = std::to_string(random_.below(6));
    const Vec3 at = place();
    if (with_links && random_.chance(0.2)) {
      return Link{name, at, place(), random_.chance(0.5), "ground", random_.between(0, 9)};
    }
    const Vec3 far = at + Vec3(1 + random_.below(5), 1, 1 + random_.below(2));
    return marked(random_.chance(0.3) ? barrel(name, at, random_.between(0.2, 2))
                                      : box(name, at.x, at.z, far.x, far.z, at.y, far.y),
                  random_.chance(0.25) ? "mud" : "");
  }

 private:
  const NavMesh& mesh_;
  levels::Random random_;
};

NavMesh floor_with_holes(std::uint64_t seed) {
  levels::Random random(test::seed_from(seed));
  CellFloor floor{std::vector<std::string>(12, std::string(12, '.')),
                  static_cast<CellFloor::Shapes>(seed % 3)};
  for (int i = 0; i < 20; ++i) floor.rows[random.below(12)][random.below(12)] = '#';
  if (seed % 7 == 3) {
    floor.angle = 0.61;
    floor.origin = {3e6, 250, -7e6};
  }
  NavMesh mesh = floor.mesh();
  mesh.agent.radius = seed % 2 == 0 ? 0 : 0.5;
  return mesh;
}

// Floors with pinch vertices, and now and then a baked level with storeys.
template <class Visit>
void for_each_level(int count, Visit visit) {
  const MeshSet storeys = bake_scene(levels::sample().scene).meshes;
  for (int seed = 0; seed < rounds(count) && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const NavMesh mesh = seed % 5 == 4 ? *storeys.mesh() : floor_with_holes(seed);
    Edited world(mesh);
    Dice dice(mesh, seed);
    visit(world, dice);
  }
}

// The only area type besides the ground is mud.
AreaCosts with_mud_at(double cost) {
  return {{1, cost}, std::min(1.0, cost), cost == 1 || cost == infinity};
}

bool can_be_walked(const SearchRequest& request, const Route& route) {
  static const auto smoother = load_plugin<Smoother>("shortcut");
  const MeshView& mesh = request.queries.mesh();
  PolygonId here = request.from.polygon;
  for (const CornerId portal : route.corridor) {
    const Corner& corner = mesh.corners[portal];
    if (!corner.twin.valid() || mesh.corners[corner.twin].neighbour != here) return false;
    here = corner.neighbour;
  }
  if (here != request.to.polygon) return false;
  StageContext context;
  const Array<MeshPoint> points = smoother.object->smooth(
      {request.queries, request.from, request.to, route.corridor, request.costs}, context);
  const auto is_blocked = [&](const MeshPoint& from, const MeshPoint& to) {
    return !request.queries.walk_straight(from, to, request.costs, nullptr);
  };
  return std::adjacent_find(points.begin(), points.end(), is_blocked) == points.end();
}

class FollowingPlanner : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(, FollowingPlanner, testing::Values("astar", "dijkstra", "decomposition"),
                         [](const auto& test) { return test.param; });

TEST_P(FollowingPlanner, CrossesTheIslandsOfAnyVersionWithOneSearcher) {
  const auto planner = load_plugin<Planner>(GetParam());
  const AreaCosts costs = with_mud_at(1);
  for_each_level(20, [&](Edited& world, Dice& dice) {
    Search search(planner, *world.editor.original());
    for (int step = 0; step < 12; ++step) {
      world.apply({dice.edit(false)});
      const auto update = search.update(*world.version);
      for (int trip = 0; trip < 20; ++trip) {
        const bool edited = trip % 5 > 0;
        const MeshVersion& version = edited ? *world.version : *world.editor.original();
        const auto from = version.nearest(dice.place(), {2, 1}, nullptr);
        const auto to = version.nearest(dice.place(), {2, 1}, nullptr);
        if (!from || !to || version.island(from->polygon) != version.island(to->polygon)) continue;
        const SearchRequest request{version, *from, *to, costs, edited ? update.get() : nullptr};
        const Route route = search(request);
        ASSERT_TRUE(route.found && can_be_walked(request, route)) << step << ", " << trip;
      }
    }
  });
}

// With its landmarks from before the edits, `polyanya` agrees with a planner that starts afresh.
TEST(Polyanya, IsExactOnAnyVersionWithOneSearcher) {
  const auto polyanya = load_plugin<Planner>("polyanya");
  const auto hub_labels = load_plugin<Planner>("hub-labels");
  const AreaCosts costs = with_mud_at(1);
  for_each_level(20, [&](Edited& world, Dice& dice) {
    Search search(polyanya, *world.editor.original());
    for (int step = 0; step < 8; ++step) {
      world.apply({dice.edit(false)});
      const MeshVersion& version = *world.version;
      const auto copy = version.flatten();
      const MeshIndex index(copy.mesh);
      Search afresh(hub_labels, index);
      const auto in_copy = [&](MeshPoint end) {
        return MeshPoint{end.position, copy.from_version[end.polygon]};
      };
      for (int trip = 0; trip < 30; ++trip) {
        const auto from = version.nearest(dice.place(), {2, 1}, nullptr);
        const auto to = version.nearest(dice.place(), {2, 1}, nullptr);
        if (!from || !to || version.island(from->polygon) != version.island(to->polygon)) continue;
        const Route route = search({version, *from, *to, costs});
        const Route expected = afresh({index, in_copy(*from), in_copy(*to), costs});
        ASSERT_TRUE(route.found && expected.found) << step << ", " << trip;
        ASSERT_NEAR(route.graph_cost, expected.graph_cost, 1e-6) << step << ", " << trip;
        for (std::size_t i = 1; i < route.points.size(); ++i) {
          ASSERT_TRUE(version.walk_straight(route.points[i - 1], route.points[i], costs, nullptr));
        }
      }
    }
  });
}

TEST(AStar, OnMidpointsHasDijkstrasCostUnderEditsLinksAndCosts) {
  const auto on_midpoints = load_plugin<Planner>("astar", {"nodes=midpoint"});
  const auto on_best_points = load_plugin<Planner>("astar");
  const auto dijkstra = load_plugin<Planner>("dijkstra");
  for_each_level(20, [&](Edited& world, Dice& dice) {
    Search exact(on_midpoints, *world.version);
    Search usual(on_best_points, *world.version);
    Search plain(dijkstra, *world.version);
    for (int step = 0; step < 10; ++step) {
      world.apply({dice.edit(true)});
      for (const double mud : {1.0, 1.0, 1.0, 0.2, 5.0, infinity}) {
        const AreaCosts costs = with_mud_at(mud);
        const auto from = world.version->nearest(dice.place(), {2, 1}, &costs);
        const auto to = world.version->nearest(dice.place(), {2, 1}, &costs);
        if (!from || !to) continue;
        const SearchRequest request{*world.version, *from, *to, costs};
        const Route least = plain(request);
        ASSERT_NEAR(exact(request).graph_cost, least.graph_cost, 1e-7) << step << ", " << mud;
        ASSERT_EQ(usual(request).found, least.found) << step << ", " << mud;
      }
    }
  });
}

TEST(DecompositionPlanner, ReplacesOnlyTheCellsThatAnObstacleOverlaps) {
  NavMesh rooms = CellFloor{{"....#....#....#....", "....#....#....#....", "...................",
                             "....#....#....#....", "....#....#....#...."},
                            CellFloor::Shapes::strips}
                      .mesh();
  rooms.agent.radius = 0;
  const auto planner = load_plugin<Planner>("decomposition");
  const auto cells_replaced_after = [&](const std::vector<Edit>& edits) {
    Edited world(rooms);
    Search search(planner, *world.version);
    world.apply(edits);
    search.update(*world.version);
    return search.report().counters.at("replaced_cells");
  };
  // The polygon under these posts runs through all four rooms.
  const Volume west = barrel("west", {1, 0, 2.5}, 0.1);
  const Volume east = barrel("east", {18, 0, 2.5}, 0.1);
  EXPECT_EQ(cells_replaced_after({west}), 1);
  EXPECT_EQ(cells_replaced_after({west, east}), 2);
  EXPECT_EQ(cells_replaced_after({west, Removal{"west"}}), 0);
  EXPECT_EQ(cells_replaced_after({marked(west, "mud")}), 0);
}

}  // namespace
}  // namespace navkiln::test
