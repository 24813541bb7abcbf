#include <fmt/core.h>
#include <gtest/gtest.h>

#include <fstream>
#include <navkiln/query_file.hpp>
#include <numeric>

#include "levels.hpp"
#include "mesh_index.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/cell_floor.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/plugins.hpp"
#include "support/search.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"
#include "transforms.hpp"

namespace navkiln::test {
namespace {

// Listing the polygons makes the host walk the path, and throw if that leaves the mesh.
const PathOptions walked{.polygons = true};

// The cell corners at which a path could turn: those with exactly one hole beside them.
std::vector<Vec3> corners_of_holes(const CellFloor& floor) {
  std::vector<Vec3> corners;
  for (int z = 1; z < std::ssize(floor.rows); ++z) {
    for (int x = 1; x < std::ssize(floor.rows[z]); ++x) {
      const std::string around{floor.cell(x - 1, z - 1), floor.cell(x, z - 1), floor.cell(x - 1, z),
                               floor.cell(x, z)};
      if (std::count(around.begin(), around.end(), '#') == 1) corners.push_back(floor.place(x, z));
    }
  }
  return corners;
}

// The distances between all the places by Floyd and Warshall, turning only at the first `corners`.
// It knows the floor by its cells, and nothing of a mesh.
std::vector<std::vector<double>> visibility_distances(const CellFloor& floor,
                                                      const std::vector<Vec3>& places,
                                                      std::size_t corners) {
  std::vector distances(places.size(), std::vector(places.size(), infinity));
  for (std::size_t a = 0; a < places.size(); ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      if (!floor.in_plain_view(places[a], places[b])) continue;
      distances[a][b] = distances[b][a] = ground_distance(places[a], places[b]);
    }
  }
  for (std::size_t via = 0; via < corners; ++via) {
    for (std::vector<double>& row : distances) {
      for (std::size_t b = 0; b < row.size(); ++b) {
        row[b] = std::min(row[b], row[via] + distances[via][b]);
      }
    }
  }
  return distances;
}

CellFloor random_floor(levels::Random& random, int side) {
  CellFloor floor{.shapes = static_cast<CellFloor::Shapes>(random.below(3)),
                  .angle = random.below(4) * 0.61};
  if (random.chance(0.5)) floor.origin = {3e6 + 0.1, 250, -7e6 + 0.7};
  const double holes = random.between(0.05, 0.35);
  floor.rows.resize(side);
  for (std::string& row : floor.rows) {
    for (int x = 0; x < side; ++x) row += random.chance(holes) ? '#' : '.';
  }
  return floor;
}

// On a vertex, on an edge or inside a polygon.
Vec3 random_place(const NavMesh& mesh, levels::Random& random) {
  const PolygonId polygon(random.below(mesh.polygons.size()));
  const IdRange<CornerId> edges = mesh.polygons[polygon].corners;
  const CornerId edge = edges.first + random.below(edges.size());
  constexpr std::array shares{0.0, 0.0, 0.25, 0.5, 0.001, 0.999};
  const Vec3 on_edge = lerp(mesh.start(edge), mesh.end(edge), shares[random.below(shares.size())]);
  return random.chance(0.7) ? on_edge : lerp(on_edge, mesh.centre(polygon), random.between(0, 1));
}

struct Variant {
  std::string label;
  std::string plugin;
  Assignments settings;
};

class ExactPlanner : public testing::TestWithParam<Variant> {
 protected:
  [[nodiscard]] static World world_on(const MeshSet& meshes) {
    return World(meshes, config_with(GetParam().settings).set("planner.use=" + GetParam().plugin));
  }

  static void expect_published_lengths(const MeshSet& meshes, const std::filesystem::path& file) {
    const World world = world_on(meshes);
    std::ifstream rows(file);
    std::string row;
    std::getline(rows, row);
    const std::vector<PathQuery> queries = read_queries(file);
    ASSERT_GE(queries.size(), 160);
    for (const PathQuery& query : queries) {
      std::getline(rows, row);
      const double published = std::stod(row.substr(row.find_last_of(" \t")));
      const Path path = world.find_path(query.from, query.to, walked);
      ASSERT_TRUE(path) << row;
      ASSERT_NEAR(path.ground_length, published, 1e-5 * published) << row;
    }
  }
};

INSTANTIATE_TEST_SUITE_P(
    , ExactPlanner,
    testing::Values(Variant{"polyanya", "polyanya"},
                    Variant{"euclidean", "polyanya", {"planner.polyanya.heuristic=euclidean"}},
                    Variant{"hub_labels", "hub-labels"}),
    [](const auto& test) { return test.param.label; });

TEST_P(ExactPlanner, AgreesWithABruteForceVisibilityGraph) {
  std::vector<int> seeds(rounds(60));
  std::iota(seeds.begin(), seeds.end(), static_cast<int>(test::seed_from(0) % 1000000000));
  // Rounding tilts a line of sight along a portal on the first, and along a far wall on the second.
  seeds.insert(seeds.end(), {304, 5914});
  for (const int seed : seeds) {
    levels::Random random(seed);
    const CellFloor floor = random_floor(random, 6 + seed % 7);
    const MeshSet meshes = set_of(floor.mesh());
    std::vector<Vec3> places = corners_of_holes(floor);
    const std::size_t corners = places.size();
    for (int i = 0; i < 16; ++i) places.push_back(random_place(*meshes.mesh(), random));
    const auto distances = visibility_distances(floor, places, corners);

    const World world = world_on(meshes);
    for (std::size_t a = corners; a < places.size(); ++a) {
      for (std::size_t b = corners; b < places.size(); ++b) {
        const Path path = world.find_path(places[a], places[b], walked);
        const double length = path ? path.ground_length : infinity;
        ASSERT_TRUE(length == distances[a][b] || std::abs(length - distances[a][b]) < 1e-6)
            << fmt::format("floor {}, places {} and {}: {} is not {}", seed, a, b, length,
                           distances[a][b]);
      }
    }
  }
}

TEST_P(ExactPlanner, TurnsOnlyAtCornersAndNeverThroughAPinchVertex) {
  const World world = world_on(set_of(CellFloor{{"....", ".#..", "..#.", "...."}}.mesh()));
  EXPECT_EQ(world.find_path({0, 0, 1}, {4, 0, 1}).points,
            (std::vector<Vec3>{{0, 0, 1}, {4, 0, 1}}));
  EXPECT_EQ(world.find_path({1, 0, 2.5}, {2.5, 0, 1}).points,
            (std::vector<Vec3>{{1, 0, 2.5}, {1, 0, 1}, {2.5, 0, 1}}));
}

TEST_P(ExactPlanner, RoundsACornerFromJustBehindItsWall) {
  const CellFloor floor{.rows = {"....", ".##.", ".##.", "...."}, .origin = {3e6, 0, -7e6}};
  const World world = world_on(set_of(floor.mesh()));
  constexpr double behind = 2e-8;  // less than the rounding of such coordinates
  for (const auto& [near, far] :
       {std::pair(floor.place(1.0001, 1 + behind), floor.place(1, 2.5)),
        std::pair(floor.place(1 + behind, 1.0001), floor.place(2.5, 1))}) {
    EXPECT_NEAR(world.find_path(near, far, walked).ground_length, 1.5001, 1e-6);
    EXPECT_NEAR(world.find_path(far, near, walked).ground_length, 1.5001, 1e-6);
  }
}

TEST_P(ExactPlanner, DoublesBackRoundTheEndOfAWallOfNoThickness) {
  const World world =
      world_on(set_of(mesh_of({{{{0, 0, 0}, {0, 0, 1}, {4, 2, 1}, {4, 2, 0}}},
                               {{{4, 2, 0}, {4, 2, 1}, {4, 2, 2}, {5, 2, 2}, {5, 2, 0}}},
                               {{{0, 4, 1}, {0, 4, 2}, {4, 2, 2}, {4, 2, 1}}}})));
  for (const double aside : {0.0, 0.5}) {
    const Vec3 low{0, 0, 1 - aside};
    const Vec3 high{0, 4, 1 + aside};
    EXPECT_EQ(world.find_path(low, high, walked).points, (std::vector{low, {4, 2, 1}, high}));
    EXPECT_EQ(world.find_path(high, low, walked).points, (std::vector{high, {4, 2, 1}, low}));
  }
}

TEST_P(ExactPlanner, ClimbsASpiralAlongItsInnerWall) {
  const std::vector<Vec3> outwards{{1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {-1, 0, 1}};
  const auto at = [&](int flight, double radius) {
    return outwards[flight % 4] * radius + Vec3{0, 2.0 * flight, 0};
  };
  std::vector<PolygonSketch> flights(20);
  for (int i = 0; i < 20; ++i) flights[i] = {{at(i, 1), at(i, 3), at(i + 1, 3), at(i + 1, 1)}};
  const World world = world_on(set_of(mesh_of(flights)));
  EXPECT_NEAR(world.find_path(at(0, 2), at(20, 2), walked).ground_length,
              18 * 2 + 2 * std::sqrt(10), 1e-9);
}

TEST_P(ExactPlanner, GivesThePublishedLengthOnEveryRow) {
  const std::filesystem::path meshes = public_data_dir() / "meshes";
  const std::filesystem::path grids = public_data_dir() / "grids";
  if (!std::filesystem::exists(meshes)) GTEST_SKIP() << "the public data is not here";
  const auto imported = [&](const char* name) { return import_file(meshes / name).meshes; };
  expect_published_lengths(imported("arena-merged.mesh"), meshes / "arena.euclid.scen");
  expect_published_lengths(imported("scene_mp_2p_01.mesh"), meshes / "scene_mp_2p_01.mesh.scen");
  expect_published_lengths(bake({grids / "AcrosstheCape.map"}, Config().load("exact-2d")).meshes,
                           grids / "AcrosstheCape.euclid.scen");
  if (GetParam().label != "polyanya" && !is_thorough()) return;
  expect_published_lengths(imported("aurora-merged.mesh"), meshes / "aurora.euclid.scen");
}

TEST_P(ExactPlanner, TracesWhatItExpandsAndStopsAtItsBudget) {
  const NavMesh mesh = CellFloor{{".#...", ".#.#.", "...#."}}.mesh();
  const MeshIndex index(mesh);
  Search search(load_plugin<Planner>(GetParam().plugin), index);
  const MeshPoint from = *index.nearest({0.5, 0, 0.5}, {}, nullptr);
  const MeshPoint to = *index.nearest({4.5, 0, 2.5}, {}, nullptr);
  const AreaCosts costs = uniform_costs(mesh);
  const auto within = [&](std::uint64_t budget) {
    return search({index, from, to, costs, nullptr, budget, true});
  };
  const Route whole = within(1000);
  ASSERT_GT(whole.expanded, 0);
  EXPECT_EQ(whole.trace.size(), whole.expanded);
  for (const Vec3 place : whole.trace) EXPECT_TRUE(index.nearest(place, {}, nullptr));
  const Route cut_short = within(whole.expanded - 1);
  EXPECT_TRUE(cut_short.over_budget && !cut_short.found);
  EXPECT_EQ(within(whole.expanded).points.size(), 6);
}

// Between random places, the exact planners agree, and the default one does no better.
void expect_agreement(const World& polyanya, const World& hub_labels, const World& rival,
                      const NavMesh& mesh) {
  levels::Random random(test::seed_from(1));
  int bent = 0;
  for (int i = 0; i < (is_thorough() ? 20000 : 300); ++i) {
    const PathQuery ends{random_place(mesh, random), random_place(mesh, random)};
    const Path searched = polyanya.find_path(ends.from, ends.to, walked);
    const Path looked_up = hub_labels.find_path(ends.from, ends.to, walked);
    const Path other = rival.find_path(ends.from, ends.to);
    ASSERT_TRUE(searched.status == other.status && looked_up.status == other.status) << i;
    ASSERT_NEAR(searched.ground_length, looked_up.ground_length, 1e-6) << i;
    ASSERT_LE(searched.ground_length, other.ground_length + 1e-6) << i;
    bent += searched.points.size() > 3 ? 1 : 0;
  }
  EXPECT_GT(bent, 30);
}

World world_with(const MeshSet& meshes, const std::string& planner) {
  return World(meshes, Config().set("planner.use=" + planner));
}

TEST(ExactPlanners, AgreeOnStoreysAndAreNeverBeaten) {
  const levels::Placement far_off{.yaw = 31, .offset = {4e5, 0, -6e5}};
  for (const Scene& scene : {levels::sample().scene, placed(levels::sample().scene, far_off),
                             levels::town(60, 1).scene}) {
    const MeshSet meshes = bake_scene(scene).meshes;
    expect_agreement(world_with(meshes, "polyanya"), world_with(meshes, "hub-labels"),
                     World(meshes), *meshes.mesh());
  }
}

class SavedLabels : public testing::Test {
 protected:
  NavMesh mesh = CellFloor{{".#...", ".#.#.", "...#."}}.mesh();
  MeshIndex index{mesh};
  AreaCosts costs = uniform_costs(mesh);
  Loaded<Planner> planner = load_plugin<Planner>("hub-labels");
  std::string saved = Search(planner, index).saved();
  MeshPoint from = *index.nearest({0.5, 0, 0.5}, {}, nullptr);
  MeshPoint to = *index.nearest({4.5, 0, 2.5}, {}, nullptr);
};

TEST_F(SavedLabels, GiveTheSamePathsAndAreTheSameEachTime) {
  Search loaded(planner, index, saved);
  EXPECT_DOUBLE_EQ(loaded(from, to, costs).graph_cost, 2 + std::sqrt(2) + 2 * std::sqrt(2.5));
  EXPECT_EQ(loaded.saved(), saved);
  EXPECT_EQ(Search(planner, index).saved(), saved);
}

TEST_F(SavedLabels, AreRefusedOrHarmlessHoweverTheyAreDamaged) {
  const auto failure = [&](const std::string& bytes) {
    return error_of([&] { return Search(planner, index, bytes)(from, to, costs); });
  };
  EXPECT_SAYS(failure("2" + saved.substr(1)), "another version");
  EXPECT_SAYS(failure(saved.substr(0, saved.size() - 1)), "cut short");
  EXPECT_SAYS(failure(saved + "more"), "more polygons");
  int out_of_range = 0;
  for (std::size_t i = 0; i < saved.size(); ++i) {
    std::string damaged = saved;
    damaged[i] ^= 0x41;
    out_of_range += failure(damaged).find("out of range") != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(out_of_range, 100);
}

TEST(HubLabels, RefusesAMeshBeyondItsMemory) {
  const MeshSet meshes = bake_scene(levels::pillar_field(50, 60, 1).scene).meshes;
  const Config config = config_with({"planner.use=hub-labels", "planner.hub-labels.memory=1"});
  EXPECT_SAYS(error_of([&] { return World(meshes, config).find_path({1, 0, 1}, {49, 0, 49}); }),
              "raise planner.hub-labels.memory");
}

}  // namespace
}  // namespace navkiln::test
