#include <gtest/gtest.h>

#include <functional>
#include <latch>
#include <navkiln/stages/planner.hpp>
#include <navkiln/world.hpp>
#include <thread>

#include <navkiln/export_mesh.hpp>
#include "support/cell_floor.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"

namespace navkiln::test {
namespace {

using Points = std::vector<Vec3>;

World world_of(const std::vector<std::string>& rows, const Config& config = {}) {
  return World(set_of(CellFloor{rows}.mesh()), config);
}

template <class Failure = Error>
std::string failure_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "no failure";
}

// A planner that knows no costs, and does what the test tells it.
class Scripted final : public Planner, public PreparedPlanner, public Searcher {
 public:
  using Script = void (*)(const SearchRequest&, Route&);
  static inline Script script = nullptr;

  static Config config(Script search) {
    script = search;
    return Config().add_plugin<Scripted>().set("planner.use=scripted");
  }
  static PluginInfo describe() { return {.name = "scripted", .summary = "For tests"}; }

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest&, Context&) const override {
    return std::make_unique<Scripted>();
  }
  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<Scripted>();
  }
  void search(const SearchRequest& request, Route& route, Context&) override {
    route.found = true;
    script(request, route);
  }
};

TEST(World, MeasuresAPathRoundACorner) {
  const Path path = world_of({"...", "##."}).find_path({0, 1, 1}, {2, 1, 2}, {.polygons = true});
  EXPECT_EQ(to_string(path.status), "ok");
  EXPECT_EQ(path.points, (Points{{0, 0, 1}, {2, 0, 1}, {2, 0, 2}}));
  EXPECT_EQ(path.length, 3);
  EXPECT_EQ(path.cost, 3);
  EXPECT_EQ(path.polygons, (std::vector{PolygonId(0), PolygonId(1), PolygonId(2), PolygonId(3)}));
}

TEST(World, HasNoLimitOnTheLengthOfAPath) {
  constexpr int waves = 5000;  // of a corridor that winds through 40,000 cells
  std::vector<std::string> rows(3);
  for (int wave = 0; wave < waves; ++wave) {
    rows[0] += ".#..";
    rows[1] += ".#.#";
    rows[2] += "...#";
  }
  const Path path = world_of(rows).find_path({0, 0, 1}, {4 * waves, 0, 1}, {.polygons = true});
  EXPECT_EQ(path.points.size(), 4 * waves + 1);
  EXPECT_NEAR(path.length, waves * (2 + 2 * std::sqrt(2)), 1e-6);
  EXPECT_EQ(path.polygons.size(), 8 * waves);
}

TEST(World, KnowsAtOnceThatAnotherIslandIsUnreachable) {
  const Path path = world_of({"..#.."}).find_path({0.5, 0, 0.5}, {4.5, 0, 0.5});
  EXPECT_EQ(to_string(path.status), "unreachable");
  EXPECT_EQ(path.expanded, 0);
  EXPECT_TRUE(path.points.empty());
}

TEST(World, SnapsByTheConfigOrTheQuery) {
  const World world = world_of({"..."}, Config().set("query.snap=[0.5, 1]"));
  Path path = world.find_path({-0.5, 1, 0.5}, {3, 0, 1});
  EXPECT_EQ(path.points, (Points{{0, 0, 0.5}, {3, 0, 1}}));
  world.find_path({-1, 0, 0.5}, {3, 0, 1}, {}, path);
  EXPECT_EQ(to_string(path.status), "off_mesh");
  EXPECT_TRUE(path.points.empty());
  EXPECT_EQ(path.length, 0);
  EXPECT_TRUE(world.find_path({-1, 0, 0.5}, {3, 0, 1}, {.snap = Snap{1, 0}}));
}

TEST(World, ClimbsToTheStoreyAbove) {
  const World world(set_of(mesh_of({rectangle(0, 0, 2, 2),
                                    {{{0, 0, 2}, {0, 3, 6}, {2, 3, 6}, {2, 0, 2}}},
                                    rectangle(0, 6, 2, 8, 3),
                                    rectangle(2, 6, 4, 8, 3),
                                    rectangle(2, 2, 4, 6, 3),
                                    rectangle(2, 0, 4, 2, 3),
                                    rectangle(0, 0, 2, 2, 3)})));
  const Path path = world.find_path({2, 0.5, 0}, {1, 2.5, 2});
  EXPECT_EQ(path.points, (Points{{2, 0, 0}, {2, 3, 6}, {2, 3, 2}, {1, 3, 2}}));
  EXPECT_EQ(path.ground_length, 11);
  EXPECT_DOUBLE_EQ(path.length, std::sqrt(45) + 5);
  EXPECT_DOUBLE_EQ(path.cost, path.length);
}

TEST(World, NeverPassesAPinchVertexButMayEndOnIt) {
  const World apart = world_of({".#", "#."});
  EXPECT_EQ(apart.find_path({0, 0, 0}, {2, 0, 2}).status, PathStatus::unreachable);
  EXPECT_TRUE(apart.find_path({0, 0, 0}, {1, 0, 1}));
  EXPECT_TRUE(apart.find_path({1, 0, 1}, {2, 0, 2}));
  EXPECT_DOUBLE_EQ(world_of({"...", ".#.", "#.."}).find_path({1, 0, 1.5}, {1.5, 0, 2}).length, 3);
}

TEST(World, GivesAStraightPathToWhatIsInPlainView) {
  std::optional<World> world;
  for_random_trips([&](const Trip& trip) {
    const NavMesh& mesh = *trip.queries.mesh().original;
    if (!world || world->mesh().vertices != mesh.vertices ||
        world->mesh().corners.size() != mesh.corners.size()) {
      world.emplace(set_of(mesh));
    }
    const Path path = world->find_path(trip.from.position, trip.to.position, {.polygons = true});
    require(path || !trip.on_one_island(), "an island is connected");
    require(
        (path.points.size() == 2) == trip.floor.in_plain_view(trip.from.position, trip.to.position),
        "a path is straight exactly if the goal is in plain view");
  });
}

TEST(World, WeighsAndForbidsAreas) {
  const std::vector<std::string> rows{"..m..", "..m..", "....."};
  const Vec3 from{0.5, 0, 0};
  const Vec3 to{4.5, 0, 0};
  EXPECT_NEAR(world_of(rows, Config().set("costs.mud=1.5")).find_path(from, to).cost, 4.5, 1e-6);
  for (const char* cost : {"costs.mud=10", "costs.mud=inf"}) {
    const Path path = world_of(rows, Config().set(cost)).find_path(from, to);
    EXPECT_EQ(path.points, (Points{from, {2, 0, 2}, {3, 0, 2}, to})) << cost;
    EXPECT_NEAR(path.cost, 6, 1e-6) << cost;
  }
  const World split = world_of({".m."}, Config().set("costs.mud=inf").set("costs.ground=2"));
  EXPECT_EQ(split.find_path({0, 0, 0}, {3, 0, 0}).status, PathStatus::unreachable);
  EXPECT_EQ(split.find_path({0, 0, 0}, {1.2, 0, 0}).cost, 2);
}

TEST(World, TakesARoadThatIsWorthTheDetour) {
  const World world = world_of({"..........", "rrrrrrrrrr"}, Config().set("costs.road=0.1"));
  EXPECT_NEAR(world.find_path({0.5, 0, 0}, {9.5, 0, 0}).cost, 0.9 + 2 * std::sqrt(0.99), 1e-5);
}

TEST(World, WarnsOfACostForAnUnknownArea) {
  EXPECT_TRUE(world_of({".m"}, Config().set("costs.mud=3")).warnings().empty());
  const World world = world_of({".m"}, Config().set("costs.mudd=3"));
  ASSERT_EQ(world.warnings().size(), 1);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "did you mean \"mud\"", world.warnings()[0]);
}

TEST(World, TakesAndGivesPointsInTheLevelsFrame) {
  const Frame z_up{Frame::Up::z};
  const World world(set_of(mesh_of({rectangle(0, 0, 4, 4, 7)}), z_up));
  const Path path = world.find_path({1, -1, 8}, {3, -2, 6});
  EXPECT_EQ(path.points, (Points{{1, -1, 7}, {3, -2, 7}}));
  EXPECT_EQ(world.nearest({5, -1, 7})->position, (Vec3{4, -1, 7}));

  const ScratchDir dir;
  export_mesh(world.mesh(), z_up, dir / "route.obj", {}, std::span(&path, 1));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "v 3 -2 7\n", read_text(dir / "route.obj"));
}

TEST(World, RefusesWhatIsNoPointOrNoSnap) {
  const World world = world_of({"."});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "goal is 0,nan,0",
                      failure_of([&] { (void)world.find_path({}, {0, std::nan(""), 0}); }));
  EXPECT_THROW((void)world.nearest({infinity, 0, 0}), Error);
  EXPECT_THROW((void)world.nearest({}, {.snap = Snap{-1, 1}}), Error);
}

TEST(World, KeepsAPlannersOwnPoints) {
  const World world =
      world_of({"."}, Scripted::config([](const SearchRequest& request, Route& route) {
                 route.points = {request.from, {{0, 0, 1}, PolygonId(0)}, request.to};
               }));
  EXPECT_EQ(world.find_path({0, 0, 0}, {1, 0, 1}).length, 2);
}

TEST(World, RefusesAPlannerThatWouldIgnoreCosts) {
  for (const char* cost : {"costs.mud=2", "costs.mud=inf"}) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "planner/scripted ignores area costs",
                        failure_of([&] { world_of({".m"}, Scripted::config({}).set(cost)); }));
  }
  EXPECT_NO_THROW(world_of({".m"}, Scripted::config({}).set("costs.mud=2").set("costs.ground=2")));
}

TEST(World, RefusesAnExactPlannerOnPolygonsThatAreNotConvex) {
  const PolygonSketch arrow{{{3, 0, 0}, {4, 0, 1}, {3, 0, 2}, {6, 0, 1}}};
  const MeshSet meshes = set_of(mesh_of({rectangle(0, 0, 2, 2), arrow}));
  const World world(meshes);
  EXPECT_EQ(world.find_path({0, 0, 1}, {2, 0, 1}).length, 2);
  for (const std::string planner : {"polyanya", "hub-labels"}) {
    const std::string refusal = planner + " cannot search this mesh: a polygon is not convex";
    EXPECT_PRED_FORMAT2(testing::IsSubstring, refusal, failure_of([&] {
                          (void)World(meshes, Config().set("planner.use=" + planner));
                        }));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, refusal, failure_of([&] {
                          (void)world.find_path({0, 0, 1}, {2, 0, 1}, {.planner = planner});
                        }));
  }
}

TEST(World, NamesAPlannerThatFails) {
  const auto failure = [](Scripted::Script script) {
    const World world = world_of({".."}, Scripted::config(script));
    return failure_of<PluginError>([&] { (void)world.find_path({0, 0, 0}, {2, 0, 0}); });
  };
  EXPECT_PRED_FORMAT2(
      testing::IsSubstring, "planner/scripted failed: lost",
      failure([](const SearchRequest&, Route&) { throw std::logic_error("lost"); }));
  EXPECT_PRED_FORMAT2(
      testing::IsSubstring, "planner/scripted gave a corridor",
      failure([](const SearchRequest&, Route& route) { route.corridor.resize(1); }));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "planner/scripted gave no points, or",
                      failure([](const SearchRequest&, Route& route) { route.points.resize(2); }));
}

TEST(World, AnswersManyThreadsAlikeAndMayEndBeforeThem) {
  std::optional<World> world = world_of({".#...", ".#.#.", "...#."});
  const Points expected = world->find_path({0, 0, 0}, {5, 0, 3}).points;
  std::latch asked(4);
  std::latch ended(1);
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 200; ++i) {
        EXPECT_EQ(world->find_path({0, 0, 0}, {5, 0, 3}).points, expected);
      }
      asked.count_down();
      ended.wait();
      EXPECT_EQ(world_of({"..."}).find_path({0, 0, 0}, {3, 0, 0}).length, 3);
    });
  }
  asked.wait();
  world.reset();
  ended.count_down();
}

}  // namespace
}  // namespace navkiln::test
