// Baking, files, streams and geometry.
#include <cmath>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "c_api/hall.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

using OwnedGeometry = Owned<const NavkilnGeometry, navkiln_geometry_free>;

uint64_t hash_of(const NavkilnMeshes* meshes) {
  NavkilnSummary summary{};
  EXPECT_EQ(navkiln_summarize(meshes, nullptr, &summary), NAVKILN_OK);
  return summary.hash;
}

TEST_F(CApiHall, TrianglesHaveTheAreaTypesThatTheyWereGiven) {
  ASSERT_EQ(navkiln_apply(world, R"([{"add": "gate", "tags": ["locked", "red"],
                                      "box": {"centre": [90, 0, 5], "size": [4, 2, 20]}}])"),
            NAVKILN_OK);
  const auto area_at = [&](double x) {
    NavkilnPoint point{};
    NavkilnArea area{};
    EXPECT_EQ(navkiln_nearest(world, {x, 0, 5}, nullptr, &point), NAVKILN_OK);
    EXPECT_EQ(navkiln_area(world, &point, &area), NAVKILN_OK);
    std::string text = area.name;
    for (size_t i = 0; i < area.tag_count; ++i) text += std::string(" ") + area.tags[i];
    return text;
  };
  EXPECT_EQ(area_at(59), "ground");
  EXPECT_EQ(area_at(61), "mud");
  EXPECT_EQ(area_at(90), "mud locked red");

  OwnedMeshes refused;
  level.area_count = 1;
  EXPECT_EQ(navkiln_bake_level(&level, nullptr, nullptr, &refused), NAVKILN_BAD_INPUT);
  EXPECT_SAYS(navkiln_message(), "areas[2] is 1, but there are 1 area names");
}

TEST_F(CApiHall, ABakeReportsEachTileAndStopsWhenTold) {
  std::vector<size_t> reports;
  NavkilnBakeOptions options{.flags = NAVKILN_BAKE_CHECK,
                             .threads = 2,
                             .progress = [](void* user, size_t done, size_t total) -> int32_t {
                               static_cast<std::vector<size_t>*>(user)->push_back(total - done);
                               return 1;
                             },
                             .user = &reports};
  OwnedMeshes again;
  ASSERT_EQ(navkiln_bake_level(&level, nullptr, &options, &again), NAVKILN_OK);
  EXPECT_EQ(hash_of(again), hash_of(meshes));
  ASSERT_GE(reports.size(), 4U);
  EXPECT_EQ(reports.back(), 0U);

  OwnedMeshes none;
  options.progress = [](void*, size_t, size_t) -> int32_t { return 0; };
  EXPECT_EQ(navkiln_bake_level(&level, nullptr, &options, &none), NAVKILN_CANCELLED);

  Owned<NavkilnCancel, navkiln_cancel_free> cancel;
  ASSERT_EQ(navkiln_cancel_new(&cancel), NAVKILN_OK);
  ASSERT_EQ(navkiln_cancel_request(cancel), NAVKILN_OK);
  options = {.cancel = cancel};
  EXPECT_EQ(navkiln_bake_level(&level, nullptr, &options, &none), NAVKILN_CANCELLED);
  EXPECT_EQ(none.handle, nullptr);
}

TEST_F(CApiHall, AnExportIsImportedAndBakedFromItsFile) {
  const ScratchDir dir;
  const std::string file = (dir / "hall.obj").string();
  ASSERT_EQ(navkiln_export(meshes, file.c_str(), nullptr, nullptr), NAVKILN_OK)
      << navkiln_message();
  const auto area_of = [](const NavkilnMeshes* made) {
    NavkilnSummary summary{};
    EXPECT_EQ(navkiln_summarize(made, nullptr, &summary), NAVKILN_OK);
    return summary.area;
  };
  OwnedMeshes imported;
  ASSERT_EQ(navkiln_import_file(file.c_str(), nullptr, &imported), NAVKILN_OK) << navkiln_message();
  EXPECT_NEAR(area_of(imported), 119 * 9, 0.1);
  OwnedMeshes eroded;
  const char* const name = file.c_str();
  ASSERT_EQ(navkiln_bake_files(&name, 1, nullptr, nullptr, &eroded), NAVKILN_OK)
      << navkiln_message();
  EXPECT_NEAR(area_of(eroded), 118 * 8, 0.1);

  NavkilnMeshesInfo info{};
  ASSERT_EQ(navkiln_meshes_info(meshes, &info), NAVKILN_OK);
  ASSERT_EQ(info.agent_count, 1U);
  EXPECT_STREQ(info.agents[0], "default");
  EXPECT_EQ(info.tile_side, 32);
}

TEST_F(CApiHall, GeometryHasTheEditsAndTheNumbersOfQueries) {
  ASSERT_EQ(navkiln_add_box(world, "crate", {20, 0, 5}, {2, 2, 2}, 0, nullptr), NAVKILN_OK);
  ASSERT_EQ(navkiln_add_link(world, "hop", {5, 0, 5}, {9, 0, 5}, 0, -1, "jump"), NAVKILN_OK);
  OwnedGeometry all;
  ASSERT_EQ(navkiln_geometry_new(world, &all), NAVKILN_OK);
  EXPECT_EQ(all->version, 2U);

  size_t portal_sides = 0;
  size_t triangles = 0;
  for (const NavkilnPolygon& polygon : std::span(all->polygons, all->polygon_count)) {
    NavkilnVec3 centre{};
    for (const NavkilnCorner& corner :
         std::span(all->corners + polygon.first_corner, polygon.corner_count)) {
      centre.x += all->vertices[corner.vertex].x / polygon.corner_count;
      centre.z += all->vertices[corner.vertex].z / polygon.corner_count;
      portal_sides += corner.neighbour != NAVKILN_NONE ? 1 : 0;
    }
    NavkilnPoint point{};
    ASSERT_EQ(navkiln_nearest(world, centre, nullptr, &point), NAVKILN_OK);
    EXPECT_EQ(point.polygon, polygon.id);
    EXPECT_EQ(point.island, polygon.island);
    EXPECT_STREQ(all->areas[polygon.area].name, centre.x < 60 ? "ground" : "mud");
    triangles += polygon.triangle_count;
  }
  EXPECT_EQ(triangles, all->triangle_count);

  std::array<size_t, 3> kinds{};
  double walls = 0;
  for (const NavkilnLine& line : std::span(all->lines, all->line_count)) {
    ++kinds.at(line.kind);
    if (line.kind == NAVKILN_LINE_WALL)
      walls += std::hypot(line.to.x - line.from.x, line.to.z - line.from.z);
  }
  EXPECT_EQ(2 * kinds[NAVKILN_LINE_PORTAL], portal_sides);
  EXPECT_NEAR(walls, 2 * (119 + 9) + 8 + 3.14, 0.3);  // the rim, and round the crate
  EXPECT_EQ(kinds[NAVKILN_LINE_LINK], 1U);
  ASSERT_EQ(all->link_count, 1U);
  EXPECT_STREQ(all->areas[all->links[0].area].name, "jump");
}

TEST_F(CApiHall, GeometryHasTheIslandsOfQueriesAfterAnEditSplitsOne) {
  for (const double x : {100, 20, 70}) {
    ASSERT_EQ(navkiln_add_box(world, std::to_string(x).c_str(), {x, 0, 5}, {1, 2, 20}, 0, nullptr),
              NAVKILN_OK);
  }
  OwnedGeometry all;
  ASSERT_EQ(navkiln_geometry_new(world, &all), NAVKILN_OK);
  for (const NavkilnPolygon& polygon : std::span(all->polygons, all->polygon_count)) {
    NavkilnPoint point{};
    ASSERT_EQ(navkiln_nearest(world, all->vertices[all->corners[polygon.first_corner].vertex],
                              nullptr, &point),
              NAVKILN_OK);
    EXPECT_EQ(point.island, polygon.island);
  }
}

TEST_F(CApiHall, ABatchGivesEachPathItsOwnStatus) {
  OwnedPath near;
  OwnedPath lost;
  ASSERT_EQ(navkiln_path_new(&near), NAVKILN_OK);
  ASSERT_EQ(navkiln_path_new(&lost), NAVKILN_OK);
  const std::array<NavkilnVec3, 2> starts{{{1, 0, 5}, {1, 0, 5}}};
  const std::array<NavkilnVec3, 2> goals{{{9, 0, 5}, {1, 0, 90}}};
  const std::array<NavkilnPath*, 2> paths{near, lost};
  ASSERT_EQ(navkiln_find_paths(world, starts.data(), goals.data(), 2, nullptr, 2, paths.data()),
            NAVKILN_OK);
  EXPECT_EQ(navkiln_path_status(near), NAVKILN_OK);
  EXPECT_EQ(navkiln_path_status(lost), NAVKILN_OFF_MESH);
  NavkilnPathInfo info{};
  ASSERT_EQ(navkiln_path_info(near, &info), NAVKILN_OK);
  EXPECT_EQ(info.length, 8);
}

TEST_F(CApiHall, AnEditOverItsBudgetChangesNothing) {
  const char* const crate =
      R"([{"add": "crate", "box": {"centre": [20, 0, 5], "size": [2, 2, 2]}}])";
  EXPECT_EQ(navkiln_apply_within(world, crate, 1, 0), NAVKILN_BAD_INPUT);
  uint64_t version = 9;
  ASSERT_EQ(navkiln_world_version(world, &version), NAVKILN_OK);
  EXPECT_EQ(version, 0U);
  EXPECT_EQ(navkiln_apply_within(world, crate, 1'000'000, 0), NAVKILN_OK);
}

struct Archive {
  std::string bytes;
  bool is_broken = false;
  int closings = 0;

  NavkilnSource source() {
    return {this,
            [](void* user, uint64_t offset, void* to, size_t count) -> int32_t {
              const auto& archive = *static_cast<Archive*>(user);
              std::memcpy(to, archive.bytes.data() + offset, count);
              return archive.is_broken ? 0 : 1;
            },
            [](void* user) { ++static_cast<Archive*>(user)->closings; }, bytes.size()};
  }
};

TEST_F(CApiHall, AStreamReadsAGamesArchiveUntilItsLastWorldEnds) {
  void* bytes = nullptr;
  size_t size = 0;
  ASSERT_EQ(navkiln_save_bytes(meshes, &bytes, &size), NAVKILN_OK);
  Archive archive{{static_cast<char*>(bytes), size}};
  navkiln_bytes_free(bytes);
  const NavkilnSource source = archive.source();

  NavkilnStream* stream = nullptr;
  NavkilnWorld* streamed = nullptr;
  ASSERT_EQ(navkiln_stream_open_source(&source, 0, &stream), NAVKILN_OK) << navkiln_message();
  ASSERT_EQ(navkiln_world_new_streamed(stream, nullptr, nullptr, &streamed), NAVKILN_OK);
  NavkilnWorldInfo info{};
  ASSERT_EQ(navkiln_world_info(streamed, &info), NAVKILN_OK);
  EXPECT_EQ(info.is_streamed, 1);
  EXPECT_EQ(info.radius, 0.5);
  const NavkilnAnchor anchor{{5, 0, 5}, 3};
  ASSERT_EQ(navkiln_set_anchors(streamed, &anchor, 1), NAVKILN_OK);
  NavkilnStreamUsage usage{};
  ASSERT_EQ(navkiln_stream_usage(stream, &usage), NAVKILN_OK);
  EXPECT_GT(usage.anchored, 0U);
  navkiln_stream_free(stream);

  EXPECT_EQ(navkiln_reachable(streamed, {1, 0, 5}, {119, 0, 5}, nullptr), NAVKILN_OK);
  EXPECT_EQ(archive.closings, 0);
  navkiln_world_free(streamed);
  EXPECT_EQ(archive.closings, 1);

  OwnedMeshes whole;
  archive.is_broken = true;
  EXPECT_EQ(navkiln_load_source(&source, &whole), NAVKILN_BAD_INPUT);
  EXPECT_SAYS(navkiln_message(), "could not read from byte 0");
  archive.is_broken = false;
  ASSERT_EQ(navkiln_load_source(&source, &whole), NAVKILN_OK);
  EXPECT_EQ(hash_of(whole), hash_of(meshes));
  EXPECT_EQ(archive.closings, 3);
}

}  // namespace
}  // namespace navkiln::test
