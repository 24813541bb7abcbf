#include <gtest/gtest.h>

#ifdef NAVKILN_HAS_DETOUR

#include <navkiln/bake.hpp>
#include <navkiln/import.hpp>
#include <navkiln/stages/reader.hpp>
#include <navkiln/stages/writer.hpp>
#include <navkiln/world.hpp>
#include <random>

#include "levels.hpp"
#include "plugins/detour_engine.hpp"
#include "stage_context.hpp"
#include "support/cell_floor.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/plugins.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using Options = std::vector<std::string>;

std::string exported(const NavMesh& mesh, const Options& options = {}) {
  StageContext context;
  return load_plugin<Writer>("detour", options).object->write({mesh}, context);
}

// Detour must have our heights, and reach exactly what we reach. Returns the number of tiles.
std::size_t expect_same_in_detour(const NavMesh& mesh, const Options& options = {}) {
  Engine engine(exported(mesh, options));
  std::mt19937 random(test::seed_from(1));
  const auto somewhere = [&](PolygonId polygon) {
    const IdRange<TriangleId> detail = mesh.surface.of_polygon[polygon];
    const auto [a, b, c] = mesh.surface.corners(detail.first + random() % detail.size());
    return lerp(lerp(a, b, 0.47), c, 0.31);
  };
  int wrong = 0;
  for (int pair = 0; pair < 1000; ++pair) {
    const PolygonId first(random() % mesh.polygons.size());
    const PolygonId second(random() % mesh.polygons.size());
    const Vec3 from = somewhere(first);
    const bool here = mesh.polygons[first].island == mesh.polygons[second].island;
    wrong += engine.reaches(from, somewhere(second)) != here;
    EXPECT_NEAR(engine.nearest(from).position[1], from.y, 0.01);
  }
  EXPECT_EQ(wrong, 0);
  return engine.tile_count();
}

// Holes at random make islands, and pinch vertices between them.
CellFloor maze(int size, unsigned holes_in_100, CellFloor::Shapes shapes) {
  std::mt19937 random(2);
  CellFloor floor{std::vector(size, std::string(size, '.')), shapes, 0.4, {-31.7, 2, 12.3}};
  for (std::string& row : floor.rows) {
    for (char& cell : row) cell = random() % 100 < holes_in_100 ? '#' : ".m"[random() % 2];
  }
  return floor;
}

TEST(DetourWriter, KeepsTheStoreysOfATownInOneTileAndInMany) {
  const auto mesh = bake_scene(levels::town(60, 1).scene).meshes.mesh();
  EXPECT_EQ(expect_same_in_detour(*mesh), 1);
  EXPECT_GT(expect_same_in_detour(*mesh, {"tile_size=7.3"}), 50);
}

TEST(DetourWriter, JoinsNothingThroughAPinchVertexOfATurnedMesh) {
  using enum CellFloor::Shapes;
  for (const auto shapes : {squares, triangles, strips}) {
    const NavMesh mesh = maze(30, 38, shapes).mesh();
    ASSERT_GT(mesh.island_count, 10);
    expect_same_in_detour(mesh);
    EXPECT_GT(expect_same_in_detour(mesh, {"tile_size=6"}), 25);
  }
}

TEST(DetourWriter, SplitsAMeshOfOver65535Vertices) {
  const NavMesh mesh = maze(270, 40, CellFloor::Shapes::squares).mesh();
  ASSERT_GT(mesh.vertices.size(), 65535);
  EXPECT_GT(expect_same_in_detour(mesh), 1);
}

TEST(DetourWriter, KeepsApartStoreysThatAreWithinTheAgentsClimb) {
  const NavMesh mesh = mesh_of({rectangle(0, 0, 20, 4), rectangle(0, 0, 20, 4, 0.6)});
  EXPECT_GT(expect_same_in_detour(mesh, {"tile_size=5"}), 3);
}

TEST(DetourWriter, KeepsDetailOfOver255Triangles) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 30, 30)});
  mesh.surface = {};
  const auto point = [&](int x, int z) {
    return mesh.surface.points.add({1.0 * x, std::sin(x * (30 - x) * z * (30 - z)) / 2, 1.0 * z});
  };
  for (int x = 0; x < 30; ++x) {
    for (int z = 0; z < 30; ++z) {
      mesh.surface.triangles.add({point(x, z), point(x, z + 1), point(x + 1, z + 1)});
      mesh.surface.triangles.add({point(x, z), point(x + 1, z + 1), point(x + 1, z)});
    }
  }
  mesh.surface.of_polygon.add(mesh.surface.triangles.ids());
  expect_same_in_detour(mesh);
}

NavMesh three_platforms() {
  NavMesh mesh = mesh_of({rectangle(0, 0, 4, 4), rectangle(6, 0, 10, 4, 3, "road"),
                          rectangle(12, 0, 16, 4, 0, "mud")});
  mesh.links = {{"ladder", {3, 0, 2}, {7, 3, 2}}, {"drop", {9, 3, 2}, {13, 0, 2}, false, "mud"}};
  return mesh;
}

TEST(DetourWriter, LinksKeepTheirDirectionWithinAndBetweenTiles) {
  for (const char* tiles : {"tile_size=0", "tile_size=4.1"}) {
    Engine engine(exported(three_platforms(), {tiles}));
    EXPECT_TRUE(engine.reaches({1, 0, 1}, {15, 0, 1}));
    EXPECT_TRUE(engine.reaches({8, 3, 1}, {1, 0, 1}));
    EXPECT_FALSE(engine.reaches({15, 0, 1}, {8, 3, 1}));
  }
}

TEST(DetourWriter, NumbersAreasByNameOrAsAsked) {
  const auto numbers = [](const Options& options) {
    const Engine engine(exported(three_platforms(), options));
    return std::array{engine.area_at({1, 0, 1}), engine.area_at({15, 0, 1}),
                      engine.area_at({8, 3, 1})};
  };
  EXPECT_EQ(numbers({}), (std::array{0, 1, 2}));
  EXPECT_EQ(numbers({R"(areas=["road = 1", "ground=63"])"}), (std::array{63, 2, 1}));
}

TEST(DetourWriter, RefusesWhatCannotFitAndSaysWhy) {
  const auto refusal = [](const NavMesh& mesh, const Options& options) {
    return error_of([&] { exported(mesh, options); });
  };
  EXPECT_SAYS(refusal(three_platforms(), {"tile_size=1"}), "reaches beyond the next tile");
  EXPECT_SAYS(refusal(three_platforms(), {R"(areas=["mud=64"])"}), "0 to 63");
  EXPECT_SAYS(refusal(mesh_of({rectangle(0, 0, 9, 0.01)}), {"tile_size=2"}), "narrower than 0.02");
  NavMesh varied = three_platforms();
  for (int i = 0; i < 62; ++i) varied.area_names.push_back("kind " + std::to_string(i));
  EXPECT_SAYS(refusal(varied, {}), "65 area types");

  const NavMesh far = mesh_of({rectangle(5e6, 0, 5e6 + 4, 4)});
  EXPECT_SAYS(refusal(far, {}), "writer.detour.origin");
  EXPECT_TRUE(Engine(exported(far, {"origin=[[5e6,0,0]]"})).reaches({1, 0, 1}, {3, 0, 3}));
}

NavMesh imported(const std::string& content, const Config& config = {}) {
  const ScratchDir folder;
  return *import_file(folder.write("a.bin", content), config).meshes.mesh();
}

TEST(DetourReader, ExportAndImportKeepAreaAndIslands) {
  for (const NavMesh& mesh : {*bake_scene(levels::town(60, 1).scene).meshes.mesh(),
                              maze(30, 38, CellFloor::Shapes::strips).mesh()}) {
    for (const Options& options : {Options{}, Options{"tile_size=7.3", "wide_references=true"}}) {
      const NavMesh back = imported(exported(mesh, options));
      EXPECT_EQ(validate(back), std::vector<std::string>{});
      EXPECT_NEAR(summarize(back).area, summarize(mesh).area, 0.05);
      EXPECT_EQ(back.island_count, mesh.island_count);
    }
  }
}

TEST(DetourReader, KeepsLinksFlagsAndNamedAreas) {
  NavMesh mesh = three_platforms();
  mesh.attributes["flags"] = {1, 4, 16};
  Config config;
  config.set(R"(reader.detour.areas=["mud=1"])");
  const NavMesh back = imported(exported(mesh), config);
  EXPECT_EQ(back.area_name(PolygonId(1)), "area_2");
  EXPECT_EQ(back.area_name(PolygonId(2)), "mud");
  EXPECT_EQ(back.attributes, mesh.attributes);
  EXPECT_EQ(back.agent.climb, 0.4);
  ASSERT_EQ(back.links.size(), 2);
  for (std::size_t i = 0; i < 2; ++i) {
    mesh.links[i].name = back.links[i].name;
    mesh.links[i].tags = {"flag_1"};
    mesh.links[i].user_id = i;
    EXPECT_EQ(back.links[i], mesh.links[i]);
  }
}

TEST(DetourReader, JoinsRecastDemosTilesAsDetourDoes) {
  const auto folder = public_data_dir() / "detour";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is missing";
  const std::string narrow = read_text(folder / "dungeon_all_tiles_navmesh_32bit.bin");
  Engine engine(narrow);
  for (const std::string& content : {narrow, read_text(folder / "dungeon_all_tiles_navmesh.bin")}) {
    const NavMesh mesh = imported(content);
    EXPECT_EQ(validate(mesh), std::vector<std::string>{});
    const auto inside = [&](PolygonId polygon) {
      const auto [a, b, c] = mesh.surface.corners(mesh.surface.of_polygon[polygon].first);
      return lerp(lerp(a, b, 0.5), c, 0.3);
    };
    for (const PolygonId from : mesh.polygons.ids()) {
      for (const PolygonId to : IdRange<PolygonId>{PolygonId(0), from}) {
        ASSERT_EQ(engine.reaches(inside(from), inside(to)),
                  mesh.polygons[from].island == mesh.polygons[to].island);
      }
    }
  }
}

TEST(DetourReader, RefusesEveryTruncationAndSurvivesDamage) {
  const auto reader = load_plugin<Reader>("detour");
  const auto refusal = [&](const std::string& content) {
    StageContext context;
    return error_of([&] { reader.object->read({"a.bin", content}, context); });
  };
  for (const char* width : {"wide_references=false", "wide_references=true"}) {
    const std::string file = exported(three_platforms(), {width});
    ASSERT_EQ(refusal(file), "nothing was thrown");
    int noticed = 0;
    for (std::size_t at = 0; at < file.size(); ++at) {
      EXPECT_SAYS(refusal(file.substr(0, at)), "a.bin: byte ");
      std::string damaged = file;
      damaged[at] = '\xFF';
      noticed += refusal(damaged).starts_with("a.bin: byte ");
    }
    EXPECT_GT(noticed, 100);
  }
}

TEST(DetourPlanner, FindsAWayThatTakesMoreNodesThanDetourHas) {
  CellFloor floor{std::vector(380, std::string(380, '.'))};
  for (std::size_t z = 1; z < floor.rows.size(); z += 2) {
    floor.rows[z].assign(380, '#');
    floor.rows[z][z % 4 == 1 ? 379 : 0] = '.';
  }
  const MeshSet meshes = set_of(floor.mesh());
  ASSERT_GT(meshes.mesh()->polygons.size(), 70000);
  Config config;
  config.set("smoother.use=funnel");
  const Path ours = World(meshes, config).find_path({0.5, 0, 0.5}, {0.5, 0, 378.5});
  config.set("planner.use=detour");
  const Path detours = World(meshes, config).find_path({0.5, 0, 0.5}, {0.5, 0, 378.5});
  ASSERT_EQ(detours.status, PathStatus::ok);
  EXPECT_NEAR(detours.length, ours.length, 1e-6);
}

TEST(DetourPlanner, KeepsFewCopiesOfTheMeshHoweverQueriesRankTheCosts) {
  std::vector<std::string> areas{"a", "b", "c", "d", "e"};
  std::vector<PolygonSketch> row(5);
  for (int i = 0; i < 5; ++i) row[i] = rectangle(i, 0, i + 1, 1, 0, areas[i]);
  const World world(set_of(mesh_of(row)), Config().set("planner.use=detour"));
  static int blocks = 0;
  dtAllocSetCustom(
      [](std::size_t size, dtAllocHint) {
        ++blocks;
        return std::malloc(size);
      },
      [](void* block) {
        --blocks;
        std::free(block);
      });
  do {
    PathOptions options;
    for (int i = 0; i < 5; ++i) options.costs[areas[i]] = 2 + i;
    EXPECT_NEAR(world.find_path({0, 0, 0.5}, {5, 0, 0.5}, options).cost, 20, 1e-6);
  } while (std::next_permutation(areas.begin(), areas.end()));
  dtAllocSetCustom(nullptr, nullptr);
  EXPECT_GT(blocks, 0);
  EXPECT_LT(blocks, 120) << "which is one for each ranking";
}

TEST(DetourPlanner, RefusesHeightDetailThatOverflowsAFloat) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 2, 2), rectangle(2, 0, 4, 2), rectangle(4, 0, 6, 2)});
  mesh.surface.triangles[TriangleId(2)][0] = mesh.surface.points.add({3, 1e40, 0.5});
  EXPECT_SAYS(error_of([&] { (void)World(set_of(mesh), Config().set("planner.use=detour")); }),
              "Detour's floats");
}

TEST(DetourPlanner, RefusesAMeshOfNoSize) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 2, 2)});
  for (Vec3& vertex : mesh.vertices) vertex = {};
  EXPECT_SAYS(error_of([&] { (void)World(set_of(mesh), Config().set("planner.use=detour")); }),
              "too small");
}

TEST(DetourPlanner, AvoidsATagButNotTheRestOfItsAreaType) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 4, 2), rectangle(4, 0, 6, 2), rectangle(6, 0, 8, 2)});
  mesh.polygons[PolygonId(1)].area = mesh.add_area("ground", {"locked"});
  mesh.polygons[PolygonId(2)].area = mesh.add_area("road", {"locked"});
  const World world(set_of(mesh), Config().set("planner.use=detour").set("costs.road=0.5"));
  const PathOptions unlocked{.snap = Snap{}, .avoid = {"locked"}};
  EXPECT_TRUE(world.find_path({1, 0, 1}, {5, 0, 1}));
  EXPECT_FALSE(world.find_path({1, 0, 1}, {5, 0, 1}, unlocked));
  EXPECT_NEAR(world.find_path({1, 0, 1}, {3, 0, 1}, unlocked).graph_cost, 2, 1e-6);
}

TEST(DetourPlanner, GoesRoundDearGround) {
  const MeshSet meshes = set_of(CellFloor{{"..mmm..", "..mmm..", "......."}}.mesh());
  Config config;
  config.set("planner.use=detour");
  EXPECT_NEAR(World(meshes, config).find_path({0.5, 0, 0.5}, {6.5, 0, 0.5}).length, 6, 1e-9);
  config.set("costs.mud=10");
  EXPECT_LT(World(meshes, config).find_path({0.5, 0, 0.5}, {6.5, 0, 0.5}).cost, 8);
}

}  // namespace
}  // namespace navkiln::test

#else

TEST(Detour, LoadsOurExport) { GTEST_SKIP() << "Detour is not in this build"; }

#endif
