#include <gtest/gtest.h>

#include <navkiln/world.hpp>
#include <set>

#include "random.hpp"
#include "support/cell_floor.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"
#include "two_way_flood.hpp"

namespace navkiln::test {
namespace {

using Node = TwoWayFlood::Node;
using Way = TwoWayFlood::Way;

// A directed graph that counts the edges that are looked at.
struct CountingGraph {
  explicit CountingGraph(std::size_t nodes) : next(nodes), previous(nodes) {}

  void join(Node from, Node to) {
    next[from].push_back(to);
    previous[to].push_back(from);
  }
  [[nodiscard]] const std::vector<Node>& beside(Node node, Way way) const {
    return way == Way::forward ? next[node] : previous[node];
  }
  [[nodiscard]] std::size_t degree(Node node, Way way) const { return beside(node, way).size(); }
  [[nodiscard]] static double rank(Node node, Way /*way*/) { return node * 7 % 10; }

  template <class Visit>
  void for_each_next(Node node, Way way, const Visit& visit) const {
    looked_at += degree(node, way);
    for (const Node other : beside(node, way)) visit(other);
  }

  std::vector<std::vector<Node>> next;
  std::vector<std::vector<Node>> previous;
  mutable std::size_t looked_at = 0;
};

std::set<Node> reached_from(Node start, const CountingGraph& graph) {
  std::set<Node> reached{start};
  for (std::vector<Node> open{start}; !open.empty();) {
    const Node node = open.back();
    open.pop_back();
    for (const Node next : graph.next[node]) {
      if (reached.insert(next).second) open.push_back(next);
    }
  }
  return reached;
}

TEST(TwoWayFlood, AgreesWithAPlainFloodForOneTargetAfterAnother) {
  constexpr std::size_t nodes = 60;
  levels::Random random(seed_from(1));
  const auto any = [&] { return static_cast<Node>(random.below(nodes)); };
  TwoWayFlood flood;
  for (std::size_t round = 0; round < 200; ++round) {
    CountingGraph graph(nodes);
    for (std::size_t i = 0; i < 40 + round / 2; ++i) {
      const Node from = any();
      graph.join(from, any());
    }
    const std::set<Node> reached = reached_from(0, graph);
    flood.begin(nodes);
    flood.add_start(0);
    for (int i = 0; i < 60; ++i) {
      const Node target = any();
      std::optional<bool> answer = flood.leads_to(target, graph, 2);
      if (!answer && random.chance(0.3)) continue;
      while (!answer) answer = flood.leads_to(target, graph, 2);
      ASSERT_EQ(answer, reached.contains(target)) << round << ", " << i;
    }
  }
}

TEST(TwoWayFlood, WorksAsMuchAsTheSmallerSideNeeds) {
  constexpr Node small = 10;
  CountingGraph graph(10000);
  for (Node node = 1; node < graph.next.size(); ++node) {
    if (node == small) continue;
    graph.join(node - 1, node);
    graph.join(node, node - 1);
  }
  for (const auto& [start, target] : {std::pair<Node, Node>{0, 5000}, {5000, 0}}) {
    TwoWayFlood flood;
    flood.begin(graph.next.size());
    flood.add_start(start);
    graph.looked_at = 0;
    EXPECT_EQ(flood.leads_to(target, graph), false);
    EXPECT_LE(graph.looked_at, 5 * small);
  }
}

TEST(TwoWayFlood, LeavesAHubOfManyLinksAlone) {
  CountingGraph graph(10000);
  for (Node node = 1; node < graph.next.size(); ++node) graph.join(0, node);
  TwoWayFlood flood;
  flood.begin(graph.next.size());
  flood.add_start(0);
  EXPECT_EQ(flood.leads_to(77, graph), true);
  EXPECT_EQ(graph.looked_at, 1);
}

// A ring of mud from 10 to 20 along both axes.
World floor_with_a_moat(std::size_t side) {
  CellFloor floor{std::vector<std::string>(side, std::string(side, '.'))};
  for (int i = 10; i < 20; ++i) {
    floor.rows[10][i] = floor.rows[19][i] = floor.rows[i][10] = floor.rows[i][19] = 'm';
  }
  return World(set_of(floor.mesh()));
}

constexpr Vec3 outside{5.5, 0, 15.5};
constexpr Vec3 inside{14.5, 0, 15.5};

Costs no_mud() { return {{"mud", infinity}}; }

TEST(Bans, ThatRingTheGoalDoNotMakeASearchFloodTheWorld) {
  const World world = floor_with_a_moat(150);
  for (const char* planner : {"astar", "dijkstra", "grid"}) {
    const Path path = world.find_path(outside, inside, {.costs = no_mud(), .planner = planner});
    EXPECT_EQ(path.status, PathStatus::unreachable) << planner;
    EXPECT_LT(path.expanded, 500) << planner;
  }
  const Path partial = world.find_path(outside, inside, {.costs = no_mud(), .partial = true});
  EXPECT_EQ(partial.status, PathStatus::partial);
  EXPECT_LT(distance(partial.points.back(), {10, 0, 15.5}), 1e-9);
  EXPECT_LT(partial.expanded, 500);
}

TEST(Bans, LeaveTheWayByALinkBehindTheGoalWithoutAFlood) {
  World world = floor_with_a_moat(150);
  world.add("plank", shape::Link{{21.5, 0, 15.5}, {18.5, 0, 15.5}, false});
  const Path path = world.find_path(outside, inside, {.costs = no_mud()});
  EXPECT_EQ(path.links.size(), 1);
  EXPECT_LT(path.expanded, 5000);
  EXPECT_TRUE(world.reachable(outside, inside, {.costs = no_mud()}));
  EXPECT_FALSE(world.reachable(inside, outside, {.costs = no_mud()}));
}

TEST(Bans, KeepRandomPointsToWhatIsReachedEvenByAWayRoundTheRadius) {
  const World world = floor_with_a_moat(40);
  const auto count_east_of = [&](double x, double radius) {
    const std::vector<SurfacePoint> points = world.random_points(
        2000, {.centre = Vec3{9.5, 0, 15}, .radius = radius, .reachable = true, .costs = no_mud()});
    return std::ranges::count_if(points, [&](const SurfacePoint& point) {
      return point.position.x > x && std::abs(point.position.z - 15) < 5;
    });
  };
  EXPECT_EQ(count_east_of(10, 10), 0);
  EXPECT_GT(count_east_of(20, 11.5), 0);
}

}  // namespace
}  // namespace navkiln::test
