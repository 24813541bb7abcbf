#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <navkiln/navkiln.hpp>
#include <numbers>
#include <random>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using Words = std::vector<std::string>;

GridMap map_of(const Words& rows) {
  GridMap map{.columns = static_cast<int>(rows[0].size()), .rows = static_cast<int>(rows.size())};
  for (const std::string& row : rows) {
    for (const char cell : row) {
      map.free.push_back(std::string_view("#.W").find(cell));
      if (cell == 'W') map.terrains = {"water"};
    }
  }
  return map;
}

// From nearly open to nearly shut. The first cell is free.
GridMap random_map(std::mt19937& random) {
  GridMap map{.columns = static_cast<int>(1 + random() % 30),
              .rows = static_cast<int>(1 + random() % 30)};
  const auto blocked_percent = random() % 60;
  for (int i = 0; i < map.columns * map.rows; ++i) {
    map.free.push_back(i == 0 || random() % 100 >= blocked_percent ? 1 : 0);
  }
  return map;
}

Config config_of(const Words& settings, const std::string& preset = "exact-2d") {
  Config config;
  if (!preset.empty()) config.load(preset);
  for (const std::string& setting : settings) config.set(setting);
  return config;
}

BakeResult baked(const GridMap& map, const Config& config) {
  return bake_scene({.map = map}, config, {.threads = 1, .check = true});
}

MeshSummary summary_of(const BakeResult& result) {
  return summarize(*result.meshes.mesh(), result.meshes.frame);
}

bool is_on(const World& world, Vec3 point) {
  return world.nearest(point, {.snap = Snap{}}).has_value();
}

// Plain Dijkstra from the first cell, with no corner cut. It lists only what it reaches.
std::map<std::pair<int, int>, double> lengths_on(const GridMap& map, bool diagonals) {
  std::map<std::pair<int, int>, double> lengths;
  for (std::multimap<double, std::pair<int, int>> open{{0, {0, 0}}}; !open.empty();
       open.erase(open.begin())) {
    const auto [length, cell] = *open.begin();
    if (!lengths.emplace(cell, length).second) continue;
    const auto [x, z] = cell;
    for (int move = 0; move < 9; ++move) {
      const int dx = move % 3 - 1;
      const int dz = move / 3 - 1;
      if (map.is_free(x + dx, z + dz) && map.is_free(x + dx, z) && map.is_free(x, z + dz) &&
          (diagonals || dx * dz == 0) && !lengths.contains({x + dx, z + dz})) {
        open.insert({length + std::hypot(dx, dz), {x + dx, z + dz}});
      }
    }
  }
  return lengths;
}

// Against the reference, from the first cell to some of the others.
void expect_the_same_ways(const GridMap& map, const MeshSet& meshes, const Words& settings,
                          int neighbours) {
  const World world(meshes, config_of(settings, ""));
  const auto lengths = lengths_on(map, neighbours == 8);
  for (int i = 0; i < map.columns * map.rows; i += 5) {
    const int x = i % map.columns;
    const int z = i / map.columns;
    const Path path =
        world.find_path({0.5, 0, 0.5}, {x + 0.5, 0, z + 0.5}, {.snap = Snap{}, .polygons = true});
    ASSERT_EQ(path.status != PathStatus::off_mesh, map.is_free(x, z)) << x << ',' << z;
    ASSERT_EQ(bool(path), lengths.contains({x, z})) << settings[0] << ' ' << x << ',' << z;
    if (path && neighbours > 0) {
      ASSERT_NEAR(path.length, lengths.at({x, z}), 1e-9);
    }
  }
}

TEST(Exact2d, IsTheFreeCellsOfARandomMapAndEveryPlannerAgreesWithAPlainSearch) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(test::seed_from(seed));
    const GridMap map = random_map(random);
    const BakeResult result =
        baked(map, config_of({seed % 4 == 0 ? "grid.tile=0" : "grid.tile=8"}));
    ASSERT_EQ(summary_of(result).area, std::count(map.free.begin(), map.free.end(), 1));
    const MeshSet& meshes = result.meshes;
    expect_the_same_ways(map, meshes, {"planner.use=grid"}, 8);
    expect_the_same_ways(map, meshes, {"planner.use=grid", "planner.grid.neighbours=4"}, 4);
    expect_the_same_ways(map, meshes, {"planner.use=grid", "planner.grid.cell=2"}, 0);
    expect_the_same_ways(map, meshes, {"planner.use=dijkstra", "smoother.use=midpoints"}, 0);
    expect_the_same_ways(map, meshes, {"planner.use=astar"}, 0);
  }
}

TEST(Exact2d, DoesNotConnectCellsThatTouchAtACorner) {
  EXPECT_EQ(summary_of(baked(map_of({".#", "#."}), config_of({}))).island_areas,
            (std::vector{1.0, 1.0}));
}

TEST(Maps, TheDefaultsKeepEveryDoorAndWallOfAGridMap) {
  const GridMap map = map_of({"....#....", ".#.......", "....#..#.", "....#...."});
  const BakeResult result = baked(map, {});
  EXPECT_EQ(summary_of(result).island_areas, std::vector{31.0});
  EXPECT_TRUE(result.warnings.empty());
  EXPECT_SAYS(baked(map, config_of({"simplifier.use=douglas-peucker"}, "")).meshes.config,
              "use = \"douglas-peucker\"");
}

TEST(Maps, TheRadiusErodes) {
  EXPECT_EQ(summary_of(baked(map_of(Words(10, "..........")), config_of({"agent.radius=2"}))).area,
            36);
}

TEST(Maps, AnotherCellLosesNoWall) {
  const GridMap map = map_of(Words(6, "...#........"));
  for (const auto& [cell, area] : {std::pair{"0.25", 66.0}, std::pair{"2", 60.0},
                                   std::pair{"3", 54.0}, std::pair{"0.8", 13 * 0.8 * 5.6}}) {
    const BakeResult result = baked(map, config_of({std::string("grid.cell=") + cell}));
    EXPECT_NEAR(summary_of(result).area, area, 1e-9) << cell;
    EXPECT_EQ(result.meshes.mesh()->island_count, 2) << cell;
  }
}

TEST(Maps, ScaleAndMirrorMoveEveryCellWhicheverAxisIsUp) {
  GridMap map = map_of({"..#", "#.."});
  map.free[5] = 0;
  map.cell = 0.05;
  for (const Frame frame : {Frame{Frame::Up::y}, Frame{Frame::Up::z}}) {
    for (const std::string mirror : {"none", "x", "z"}) {
      if (mirror == "z" && frame.up == Frame::Up::z) continue;  // the up axis cannot be mirrored
      map.frame = frame;
      map.origin = GroundPlane{frame}.point(-1.013, 7.77);
      const World world(baked(map, config_of({"input.scale=3", "input.mirror=" + mirror})).meshes);
      for (int i = 0; i < 6; ++i) {
        const int row = i / 3;
        Vec3 point =
            (map.origin + GroundPlane{frame}.point(i % 3 + 0.99, row + 0.01) * map.cell) * 3;
        if (mirror != "none") (mirror == "x" ? point.x : point.z) *= -1;
        EXPECT_EQ(is_on(world, point), map.free[i] != 0) << mirror << ' ' << i;
      }
    }
  }
}

TEST(Maps, AZUpMapSetsTheFrameOfTheConfigsPointsAndTheFileRemembersItsGrid) {
  GridMap map = map_of({"..", "##", ".."});
  map.frame = {Frame::Up::z};
  map.origin = {10, 20, 0};
  map.cell = 5;
  const ScratchDir dir;
  baked(map, config_of({"islands.keep=[[12, 32, 0]]"})).meshes.save(dir / "a.navkiln");
  const MeshSet meshes = MeshSet::load(dir / "a.navkiln");
  EXPECT_SAYS(meshes.config, "up = \"z\"");
  EXPECT_SAYS(meshes.config, "cell = 5");
  EXPECT_EQ(summarize(*meshes.mesh(), meshes.frame).bounds.low, (Vec3{10, 30, 0}));
  EXPECT_EQ(
      World(meshes, config_of({"planner.use=grid"}, "")).find_path({11, 31, 0}, {19, 31, 0}).points,
      (std::vector<Vec3>{{11, 31, 0}, {12.5, 32.5, 0}, {17.5, 32.5, 0}, {19, 31, 0}}));
  EXPECT_SAYS(baked(map, config_of({"input.up=y"})).warnings.at(0), "this one has z up");
}

TEST(Maps, EachTerrainIsJoinedOnlyToItself) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(test::seed_from(seed));
    const GridMap water = random_map(random);
    GridMap map = water;
    map.terrains = {"water"};
    for (std::uint8_t& cell : map.free) cell += 1;
    const BakeResult result = baked(map, config_of({"grid.tile=8"}));
    ASSERT_EQ(summary_of(result).area, map.free.size());
    const World world(result.meshes, config_of({"planner.use=grid"}, ""));
    const auto lengths = lengths_on(water, true);
    for (int i = 0; i < map.columns * map.rows; i += 3) {
      const std::pair cell(i % map.columns, i / map.columns);
      const Vec3 centre{cell.first + 0.5, 0, cell.second + 0.5};
      ASSERT_EQ(world.nearest(centre)->area, water.free[i] != 0 ? "water" : "ground");
      const Path path = world.find_path({0.5, 0, 0.5}, centre);
      ASSERT_EQ(bool(path), lengths.contains(cell));
      ASSERT_NEAR(path.length, path ? lengths.at(cell) : 0, 1e-9);
    }
  }
}

TEST(Maps, AVolumeAcrossAShoreDoesNotOpenIt) {
  for (Volume volume : {Volume{.area = "mud"}, Volume{.tags = {"wet"}}}) {
    volume.outline = {{3, 0, 1}};
    volume.radius = volume.top = 1;
    const Scene scene{.volumes = {volume}, .map = map_of(Words(3, "...WWW"))};
    const BakeResult result = bake_scene(scene, config_of({}), {.check = true});
    EXPECT_EQ(result.warnings, Words{});
    ASSERT_EQ(result.meshes.mesh()->island_count, 2);
    EXPECT_NEAR(summary_of(result).island_areas[0], 9, 1e-6);
  }
}

TEST(Maps, CellsOfAnyValueAreOneGroundUnlessTerrainsAreNamed) {
  const GridMap map{.columns = 3, .rows = 1, .free = {1, 2, 255}};
  EXPECT_EQ(summary_of(baked(map, config_of({}))).island_areas, std::vector{3.0});
}

// Where a point of a map that has Z up lies, given in cells.
Vec3 on_turned(const GridMap& map, double column, double row) {
  const double cos = std::cos(map.yaw);
  const double sin = std::sin(map.yaw);
  return map.origin + Vec3{column * cos - row * sin, column * sin + row * cos, 0} * map.cell;
}

GridMap turned(GridMap map, double yaw) {
  map.frame = {Frame::Up::z};
  map.origin = {-101.3, 57.7, 0};
  map.cell = 0.5;
  map.yaw = yaw;
  return map;
}

TEST(Maps, AYawTurnsEveryCellAboutTheOriginWithScaleAndMirror) {
  std::mt19937 random(test::seed_from(1));
  for (const double yaw : {0.3, -2.0, 1e-7, std::numbers::pi / 2, std::numbers::pi}) {
    for (const std::string mirror : {"none", "x"}) {
      SCOPED_TRACE(testing::Message() << yaw << ' ' << mirror);
      const GridMap map = turned(random_map(random), yaw);
      const BakeResult result =
          baked(map, config_of({"input.scale=2", "input.mirror=" + mirror, "grid.tile=8"}));
      EXPECT_NEAR(summary_of(result).area, std::count(map.free.begin(), map.free.end(), 1), 1e-9);
      const World world(result.meshes);
      for (int i = 0; i < map.columns * map.rows; ++i) {
        const int row = i / map.columns;
        Vec3 point = on_turned(map, i % map.columns + 0.999, row + 0.001) * 2;
        if (mirror == "x") point.x *= -1;
        ASSERT_EQ(is_on(world, point), map.free[i] != 0) << i;
      }
    }
  }
}

TEST(Maps, ThePlannerGridFollowsTheCellsOfATurnedMapThatWasSaved) {
  const ScratchDir dir;
  for (unsigned seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(test::seed_from(seed));
    const GridMap map = turned(random_map(random), 0.7);
    baked(map, config_of({"planner.use=grid"})).meshes.save(dir / "a.navkiln");
    const World world(MeshSet::load(dir / "a.navkiln"));
    for (const auto& [cell, length] : lengths_on(map, true)) {
      const Vec3 goal = on_turned(map, cell.first + 0.5, cell.second + 0.5);
      ASSERT_NEAR(world.find_path(on_turned(map, 0.5, 0.5), goal).length, length * map.cell, 1e-9);
    }
  }
}

TEST(Maps, VolumesLinksSeedsAndSketchesOfATurnedMapAreInTheWorldsFrame) {
  const GridMap map = turned(map_of(Words(4, "....#....#....")), 2);
  const auto at = [&](double column, double row) {
    const Vec3 point = on_turned(map, column, row);
    return "[" + std::to_string(point.x) + "," + std::to_string(point.y) + ",0]";
  };
  const ScratchDir dir;
  Config config = config_of({"islands.keep=[" + at(1, 1) + "]"});
  config.load(
      dir.write("a.toml", "[[volumes]]\narea = \"mud\"\ncylinder = {base = " + at(7.5, 2.5) +
                              ", radius = 0.1, height = 1}\n[[links]]\nfrom = " + at(3, 1) +
                              "\nto = " + at(6, 1))
          .string());
  Sketch floors;
  const auto keep_floors = [&](const Agent& /*agent*/, const Sketch& sketch) {
    if (sketch.step == "open-field") floors = sketch;
  };
  const BakeResult result =
      bake_scene({.map = map}, config, {.check = true, .sketches = {.receive = keep_floors}});
  EXPECT_EQ(result.warnings, Words{});
  const World world(result.meshes);
  EXPECT_NEAR(world.find_path(on_turned(map, 1, 1), on_turned(map, 8, 1)).length, 3.5, 1e-5);
  EXPECT_EQ(world.nearest(on_turned(map, 7.5, 2.5))->area, "mud");
  EXPECT_EQ(world.nearest(on_turned(map, 7.5, 1.5))->area, "ground");
  EXPECT_FALSE(is_on(world, on_turned(map, 12, 2)));
  const Vec3 far_corner = map.frame.from_level(on_turned(map, 14, 4));
  EXPECT_TRUE(std::ranges::any_of(
      floors.faces.vertices, [&](Vec3 vertex) { return distance(vertex, far_corner) < 1e-9; }));
}

TEST(Maps, RosMapsHaveTheFreeAreaThatNav2Gives) {
  for (const auto& [name, area] : {std::pair("r_zero", 16), {"r_rawneg", 8}, {"r_humble", 32}}) {
    const BakeResult result = bake(
        {source_dir() / "tests/faults/formats" / (name + std::string(".yaml"))}, config_of({}));
    EXPECT_EQ(summary_of(result).area, area) << name;
    ASSERT_EQ(result.warnings.size(), area == 32 ? 1 : 0) << name;
    for (const std::string& warning : result.warnings)
      EXPECT_SAYS(warning, "usually means unknown");
  }
}

TEST(Maps, SayWhyTheyCannotBeBaked) {
  EXPECT_SAYS(error_of([] { baked(map_of({"##"}), {}); }), "every cell of the map is blocked");
  EXPECT_SAYS(error_of([] { baked(map_of({".."}), config_of({"agent.radius=1"})); }),
              "lower agent.radius");
  EXPECT_SAYS(error_of([] { baked({.columns = 2, .rows = 2}, {}); }), "2 by 2 cells lists 0");
  const ScratchDir dir;
  const auto map = dir.write("a.pgm", "P2 1 1 1 1");
  const auto level = source_dir() / "tests/cases/one_quad.obj";
  EXPECT_SAYS(error_of([&] { bake({level, map}); }), "a.pgm: a 2D map cannot be baked together");
}

TEST(Maps, BattlegroundsRowsInWaterHaveThePublishedLengths) {
  const std::string file = public_data_dir() / "grids/battleground.map";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << "there is no " << file;
  const World world(bake({file}, config_of({"planner.use=grid"})).meshes);
  std::ifstream rows(file + ".scen");
  std::string row;
  std::getline(rows, row);
  int in_water = 0;
  for (const PathQuery& query : read_queries(file + ".scen")) {
    std::getline(rows, row);
    const Vec3 half{0.5, 0, 0.5};
    const auto start = world.nearest(query.from + half, {.snap = Snap{}});
    if (!start || start->area != "water") continue;
    ++in_water;
    EXPECT_NEAR(world.find_path(query.from + half, query.to + half).length,
                std::stod(row.substr(row.find_last_of(" \t"))), 0.0051)
        << row;
  }
  EXPECT_EQ(in_water, 8);
}

class PublicMap : public testing::TestWithParam<std::string> {};

// Not battleground, some of whose listed lengths need a corner to be cut.
INSTANTIATE_TEST_SUITE_P(, PublicMap,
                         testing::Values("arena", "Berlin_0_256", "brc202d", "AcrosstheCape",
                                         "random512-10-0"));

TEST_P(PublicMap, HasItsFreeAreaAndThePublishedLengths) {
  const std::string file = (public_data_dir() / "grids" / GetParam()).string() + ".map";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << "there is no " << file;
  const GridMap map = read_scene({file}).map.value();
  const BakeResult result = bake({file}, config_of({"planner.use=grid"}));
  EXPECT_EQ(summary_of(result).area, std::count(map.free.begin(), map.free.end(), 1));

  const World world(result.meshes);
  const std::vector<PathQuery> queries = read_queries(file + ".scen");
  std::ifstream rows(file + ".scen");
  std::string row;
  std::getline(rows, row);
  for (std::size_t i = 0; i < queries.size() && std::getline(rows, row); ++i) {
    if (i % 97 != 0) continue;
    const Vec3 half{0.5, 0, 0.5};
    const Path path =
        world.find_path(queries[i].from + half, queries[i].to + half, {.snap = Snap{}});
    EXPECT_NEAR(path.length, std::stod(row.substr(row.find_last_of(" \t"))), 0.0051) << row;
  }
}

}  // namespace
}  // namespace navkiln::test
