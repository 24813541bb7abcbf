// Tile sets that Detour's own builder made mean the same here as there, and stay the same on
// export.
#include <gtest/gtest.h>

#ifdef NAVKILN_HAS_DETOUR

#include <DetourNavMeshBuilder.h>

#include <random>
#include <set>

#include "import/importing.hpp"
#include "plugins/detour_engine.hpp"
#include "shared/detour/format.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using detour::Float3;
using Numbers = std::vector<int>;
using Random = std::mt19937;

constexpr float cell = 0.25;
constexpr std::uint16_t tile_cells = 48;
constexpr float tile_size = cell * tile_cells;

// The polygons of the first or second tile along one axis: strips that run up to their border, some
// side by side and some apart, with ends of any height there.
struct Strips {
  static constexpr std::uint16_t wall = 0xffff;
  static constexpr std::uint16_t portal = 0x8000;  // plus low X, high Z, high X or low Z, from 0
  std::vector<std::uint16_t> vertices;
  std::vector<std::uint16_t> polygons;

  Strips(int index, bool along_x, Random& random) {
    std::array ends{wall, wall};
    ends[1 - index] = portal + (along_x ? 2 - 2 * index : 1 + 2 * index);
    std::uint16_t before = wall;
    for (std::uint16_t side = 0, count = 0; side < tile_cells - 10; ++count) {
      if (before == wall) add_rung(side += 1 + random() % 3, along_x, random);
      add_rung(side += 1 + random() % 7, along_x, random);
      const bool joined = side < tile_cells - 10 && random() % 2 == 0;
      const int after = joined ? count + 1 : wall;
      const int first = static_cast<int>(vertices.size() / 3) - 4;
      const Numbers record =
          along_x
              ? Numbers{first, first + 2, first + 3, first + 1, ends[0], after, ends[1], before}
              : Numbers{first, first + 1, first + 3, first + 2, before, ends[1], after, ends[0]};
      polygons.insert(polygons.end(), record.begin(), record.end());
      before = joined ? count : wall;
    }
  }

  void add_rung(std::uint16_t side, bool along_x, Random& random) {
    const auto height = static_cast<std::uint16_t>(random() % 16);
    for (const std::uint16_t way : {std::uint16_t{0}, tile_cells}) {
      vertices.insert(vertices.end(), {along_x ? way : side, height, along_x ? side : way});
    }
  }
};

// With links that start in it, and end in either tile.
std::string random_tile(int index, bool along_x, Random& random) {
  const auto [vertices, polygons] = Strips(index, along_x, random);
  constexpr int links = 12;
  std::vector<Float3> ends;
  std::vector<float> radii;
  std::vector<unsigned> ids;
  const auto up_to = [&](float most) { return most * static_cast<float>(random() % 9973) / 9973; };
  for (int i = 0; i < links; ++i) {
    for (const float way : {index * tile_size + up_to(tile_size), up_to(2 * tile_size)}) {
      const float side = up_to(tile_size);
      ends.push_back({along_x ? way : side, up_to(4), along_x ? side : way});
    }
    radii.push_back(up_to(2));
    ids.push_back(index * links + i);
  }
  const std::vector<std::uint16_t> flags(tile_cells, 1);
  const std::vector<std::uint8_t> zeros(tile_cells);
  const int x = along_x ? index : 0;
  const int z = index - x;
  dtNavMeshCreateParams params{.verts = vertices.data(),
                               .vertCount = static_cast<int>(vertices.size() / 3),
                               .polys = polygons.data(),
                               .polyFlags = flags.data(),
                               .polyAreas = zeros.data(),
                               .polyCount = static_cast<int>(polygons.size() / 8),
                               .nvp = 4,
                               .offMeshConVerts = ends.front().data(),
                               .offMeshConRad = radii.data(),
                               .offMeshConFlags = flags.data(),
                               .offMeshConAreas = zeros.data(),
                               .offMeshConDir = zeros.data(),
                               .offMeshConUserID = ids.data(),
                               .offMeshConCount = links,
                               .tileX = x,
                               .tileY = z,
                               .bmin = {x * tile_size, 0, z * tile_size},
                               .bmax = {(x + 1) * tile_size, 4, (z + 1) * tile_size},
                               .walkableHeight = 2,
                               .walkableRadius = 0.5,
                               .walkableClimb = 0.41,
                               .cs = cell,
                               .ch = cell,
                               .buildBvTree = random() % 2 == 0};
  unsigned char* data = nullptr;
  int size = 0;
  EXPECT_TRUE(dtCreateNavMeshData(&params, &data, &size));
  std::string tile(data, data + size);
  dtFree(data);
  return tile;
}

std::string random_set(unsigned seed) {
  Random random(test::seed_from(seed));
  std::string file;
  kit::append_bytes(file, detour::SetHeader{.tiles = 2,
                                            .tile_width = tile_size,
                                            .tile_depth = tile_size,
                                            .most_tiles = 2,
                                            .most_polygons = 64});
  for (int index = 0; index < 2; ++index) {
    const std::string tile = random_tile(index, seed % 2 == 0, random);
    kit::append_bytes(file, std::array{0, static_cast<int>(tile.size())});
    file += tile;
  }
  return file;
}

// What Detour made of such a set on loading. Polygons count through both tiles.
struct Loaded {
  std::set<std::pair<std::uint32_t, std::uint32_t>> neighbours;
  std::map<std::uint32_t, std::array<Vec3, 2>> links;  // the attached ones, by user id

  explicit Loaded(const Engine& engine) {
    for (int index = 0; index < 2; ++index) {
      const dtMeshTile& tile = engine.tile(index);
      for (int polygon = 0; polygon < tile.header->polyCount; ++polygon)
        add(engine, index, polygon);
    }
  }

  void add(const Engine& engine, int index, int polygon) {
    const dtMeshTile& tile = engine.tile(index);
    const dtPoly& record = tile.polys[polygon];
    const int first_count = engine.tile(0).header->offMeshBase;
    int joints = 0;
    for (unsigned i = record.firstLink; i != DT_NULL_LINK; i = tile.links[i].next, ++joints) {
      const dtPolyRef other = tile.links[i].ref;
      if (polygon >= tile.header->offMeshBase || tile.links[i].edge == 0xff) continue;
      neighbours.emplace(
          index * first_count + polygon,
          engine.mesh.decodePolyIdTile(other) * first_count + engine.mesh.decodePolyIdPoly(other));
    }
    if (polygon < tile.header->offMeshBase || joints < 2) return;
    const auto end = [&](int which) {
      const float* point = tile.verts + std::ptrdiff_t{3} * record.verts[which];
      return Vec3{point[0], point[1], point[2]};
    };
    links[tile.offMeshCons[polygon - tile.header->offMeshBase].userId] = {end(0), end(1)};
  }
};

class DetourAgreement : public testing::Test {
 protected:
  static std::filesystem::path fault(const char* name) {
    return source_dir() / "tests/faults/formats" / name;
  }
  Imported read(const std::string& content, const Assignments& assignments = {}) {
    return Imported(import_file(dir.write("in.bin", content), config_with(assignments)));
  }
  std::string written(const NavMesh& mesh, const Assignments& assignments = {}) {
    warnings = export_mesh(mesh, {}, dir / "out.bin", config_with(assignments));
    return read_text(dir / "out.bin");
  }

  // Of each polygon, and then each link, of a set's first tile.
  static Numbers flags_in(const std::string& content) {
    const Engine engine(content);
    Numbers flags(engine.tile(0).header->polyCount);
    for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = engine.tile(0).polys[i].flags;
    return flags;
  }

  static NavMesh row_with(const std::vector<Tags>& tags) {
    std::vector<PolygonSketch> row(tags.size());
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = rectangle(4.0 * i, 0, 4.0 * i + 4, 4);
    NavMesh mesh = mesh_of(row);
    for (const PolygonId id : mesh.polygons.ids()) {
      mesh.polygons[id].area = mesh.add_area("ground", tags[id.value]);
    }
    return mesh;
  }

  ScratchDir dir;
  std::vector<std::string> warnings;
};

TEST_F(DetourAgreement, RandomTilesAreJoinedAndTheirLinksAttachedAsInDetour) {
  std::size_t attached = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const std::string file = random_set(seed);
    const Loaded detours{Engine(file)};
    const Imported ours = read(file);
    const NavMesh& mesh = ours.mesh();
    std::set<std::pair<std::uint32_t, std::uint32_t>> neighbours;
    for (const PolygonId id : mesh.polygons.ids()) {
      for (const Corner& corner : mesh.corners[mesh.polygons[id].corners]) {
        if (corner.neighbour.valid()) neighbours.emplace(id.value, corner.neighbour.value);
      }
    }
    ASSERT_EQ(neighbours, detours.neighbours);
    ASSERT_EQ(mesh.links.size(), detours.links.size());
    for (const Link& link : mesh.links) {
      const auto [from, to] = detours.links.at(link.user_id.value());
      ASSERT_LT(distance(link.from, from) + distance(link.to, to), 1e-4);
    }
    attached += mesh.links.size();
  }
  EXPECT_GT(attached, 200);
}

TEST_F(DetourAgreement, ASeamThatIsWithinTheClimbAtOneEndIsOpenAllAlong) {
  const World world(read(read_text(fault("seam.bin"))).meshes);
  EXPECT_NEAR(world.find_path({1, 0, 1}, {23, 0, 1}).ground_length, 22, 1e-9);
  EXPECT_NEAR(world.find_path({1, 0, 11}, {23, 1, 11}).ground_length, 22, 1e-9);
}

TEST_F(DetourAgreement, ALinkWhoseEndsLieOnTheFloorsEdgeIsAlive) {
  Config config = config_with({"agent.radius=0.4"});
  config.load(fault("link_edge.toml").string());
  const auto mesh = bake({fault("two.obj")}, config).meshes.mesh();
  for (const char* tiles : {"writer.detour.tile_size=0", "writer.detour.tile_size=5.5"}) {
    Engine engine(written(*mesh, {tiles}));
    EXPECT_TRUE(engine.reaches({2, 0, 3}, {14, 0, 3}));
    EXPECT_TRUE(engine.reaches({14, 0, 3}, {2, 0, 3}));
  }
}

TEST_F(DetourAgreement, ALooseLinkIsLeftOutAndTheOthersKeepTheirIdsApart) {
  NavMesh mesh = row_with({{}, {}});
  mesh.links = {{.name = "astray", .from = {1, 0, 1}, .to = {50, 0, 1}},
                {.name = "a", .from = {1, 0, 1}, .to = {7, 0, 1}},
                {.name = "b", .from = {7, 0.5, 2}, .to = {1, 0, 2}},
                {.name = "c", .from = {1, 0, 3}, .to = {7, 0, 3}, .user_id = 2}};
  const std::vector<Link> links = read(written(mesh)).mesh().links;
  EXPECT_SAYS(warnings.at(0), "the link \"astray\"");
  ASSERT_EQ(links.size(), 3);
  EXPECT_EQ(links[0].user_id, 1);
  EXPECT_EQ(links[1].user_id, 4);
  EXPECT_EQ(links[2].user_id, 2);
  EXPECT_EQ(links[1].from, (Vec3{7, 0, 2}));
}

TEST_F(DetourAgreement, APolygonWithNoFlagsIsShutAndStaysSoThroughEachFormat) {
  const Imported shut = read(read_text(fault("flags0.bin")));
  const auto status = [](const Imported& result, const Costs& costs = {}) {
    return World(result.meshes).find_path({1, 0, 2}, {11, 0, 2}, {.costs = costs}).status;
  };
  EXPECT_EQ(status(shut), PathStatus::unreachable);
  EXPECT_EQ(status(shut, {{"shut_ground", 1}}), PathStatus::ok);
  EXPECT_EQ(flags_in(written(shut.mesh())), (Numbers{1, 0, 1}));
  EXPECT_EQ(read(written(shut.mesh())).summary.hash, shut.summary.hash);
  export_mesh(shut.mesh(), {}, dir / "a.json");
  EXPECT_EQ(status(Imported(import_file(dir / "a.json"))), PathStatus::unreachable);
}

TEST_F(DetourAgreement, ALinkKeepsItsAreaUserIdAndAnyFlags) {
  for (const std::uint16_t flags : {8, 0, 1, 0x8003}) {
    SCOPED_TRACE(flags);
    std::string file = read_text(fault("jump.bin"));
    constexpr std::size_t third_polygon = 40 + 8 + 100 + 10 * 12 + 2 * 32;
    std::memcpy(&file[third_polygon + offsetof(dtPoly, flags)], &flags, sizeof flags);
    const Imported result = read(file);
    const World world(result.meshes);
    EXPECT_EQ(bool(world.find_path({1, 0, 2}, {11, 0, 2})),
              Engine(file).reaches({1, 0, 2}, {11, 0, 2}));
    EXPECT_EQ(bool(world.find_path({1, 0, 2}, {11, 0, 2}, {.avoid = {"flag_8"}})), flags % 2 == 1);

    const std::string again = written(result.mesh());
    EXPECT_EQ(flags_in(again), (Numbers{1, 1, flags}));
    const Engine engine(again);
    EXPECT_EQ(engine.tile(0).offMeshCons[0].userId, 1000);
    EXPECT_EQ(engine.tile(0).polys[2].getArea(), 5);
  }
}

TEST_F(DetourAgreement, TheParameterNamesFlagsBothWays) {
  const std::string names = R"(.detour.flags=["walk=1", "jump=0x8"])";
  const Imported result = read(read_text(fault("jump.bin")), {"reader" + names});
  EXPECT_EQ(result.mesh().tags(PolygonId(0)), Tags{"walk"});
  EXPECT_EQ(result.mesh().links.at(0).tags, Tags{"jump"});
  EXPECT_EQ(flags_in(written(result.mesh(), {"writer" + names})), (Numbers{1, 1, 8}));
  EXPECT_SAYS(error_of([&] { written(result.mesh(), {R"(writer.detour.flags=["a=0"])"}); }),
              "1 to 65535");
}

TEST_F(DetourAgreement, OtherTagsTakeTheLowestFreeFlags) {
  NavMesh mesh = row_with({{}, {"fixed_cost", "locked"}, {"fire", "locked"}, {"flag_4", "fire"}});
  EXPECT_EQ(flags_in(written(mesh)), (Numbers{1, 9, 11, 6}));
  EXPECT_EQ(flags_in(written(mesh, {R"(writer.detour.flags=["locked=2"])"})),
            (Numbers{1, 2, 10, 12}));
  mesh.attributes["flags"] = {2, 0, 0, 32};
  EXPECT_EQ(flags_in(written(mesh)), (Numbers{2, 17, 25, 40}));

  Tags many;
  while (many.size() < 15) many.insert(std::to_string(many.size()));
  EXPECT_EQ(flags_in(written(row_with({many}))), Numbers{0xffff});
  EXPECT_SAYS(error_of([&] { written(row_with({many, {"z"}})); }), "left for the tag \"z\"");
}

TEST_F(DetourAgreement, ASetWithTooManyCombinationsOfFlagsIsTakenWithoutTags) {
  NavMesh mesh = row_with(std::vector<Tags>(300));
  for (int flags = 1; flags <= 300; ++flags) mesh.attributes["flags"].add(flags);
  const std::string file = written(mesh);
  EXPECT_SAYS(error_of([&] { read(file); }), "reader.detour.tags=false");
  EXPECT_EQ(flags_in(written(read(file, {"reader.detour.tags=false"}).mesh())), flags_in(file));
}

}  // namespace
}  // namespace navkiln::test

#else

TEST(DetourAgreement, IsTried) { GTEST_SKIP() << "Detour is not in this build"; }

#endif
