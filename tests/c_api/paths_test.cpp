#include <gtest/gtest.h>
#include <navkiln/navkiln.h>

#include <array>

namespace {

// 40 by 10.
NavkilnStatus import_a_hall(NavkilnMeshes** meshes) {
  constexpr std::array<NavkilnVec3, 4> corners{{{0, 0, 0}, {0, 0, 10}, {40, 0, 10}, {40, 0, 0}}};
  constexpr std::array<uint32_t, 6> triangles{0, 1, 2, 0, 2, 3};
  return navkiln_import(corners.data(), 4, triangles.data(), nullptr, 2, nullptr, meshes);
}

TEST(CApi, ASearchThatFailsLeavesThePathAsItWas) {
  NavkilnMeshes* meshes = nullptr;
  NavkilnWorld* world = nullptr;
  NavkilnPath* path = nullptr;
  ASSERT_EQ(import_a_hall(&meshes), NAVKILN_OK);
  ASSERT_EQ(navkiln_world_new(meshes, nullptr, nullptr, &world), NAVKILN_OK);
  ASSERT_EQ(navkiln_path_new(&path), NAVKILN_OK);
  ASSERT_EQ(navkiln_add_link(world, "hop", {5, 0, 9}, {9, 0, 9}, 1, -1, nullptr), NAVKILN_OK);
  ASSERT_EQ(navkiln_find_path(world, {1, 0, 1}, {39, 0, 1}, nullptr, path), NAVKILN_OK);

  const NavkilnOptions takes_no_links{.planner = "polyanya"};
  EXPECT_EQ(navkiln_find_path(world, {2, 0, 2}, {3, 0, 3}, &takes_no_links, path),
            NAVKILN_BAD_INPUT);
  NavkilnPathInfo info{};
  EXPECT_EQ(navkiln_path_info(path, &info), NAVKILN_OK);
  EXPECT_NEAR(info.length, 38, 1e-9);
  EXPECT_EQ(navkiln_check_path(world, path, 0, nullptr), NAVKILN_OK);

  navkiln_path_free(path);
  navkiln_world_free(world);
  navkiln_meshes_free(meshes);
}

TEST(CApi, ASearchRunsInSlicesAndOutlivesItsWorld) {
  NavkilnMeshes* meshes = nullptr;
  NavkilnWorld* world = nullptr;
  NavkilnSearch* search = nullptr;
  NavkilnPath* path = nullptr;
  ASSERT_EQ(import_a_hall(&meshes), NAVKILN_OK);
  ASSERT_EQ(navkiln_world_new(meshes, nullptr, nullptr, &world), NAVKILN_OK);
  ASSERT_EQ(navkiln_add_box(world, "wall", {20, 0, 3}, {1, 2, 9}, 0, nullptr), NAVKILN_OK);
  ASSERT_EQ(navkiln_path_new(&path), NAVKILN_OK);
  ASSERT_EQ(navkiln_search_begin(world, {1, 0, 1}, {39, 0, 1}, nullptr, &search), NAVKILN_OK);
  navkiln_world_free(world);
  navkiln_meshes_free(meshes);

  EXPECT_EQ(navkiln_search_advance(search, 1, nullptr), NAVKILN_BAD_INPUT);
  for (int32_t finished = 0; finished == 0;) {
    EXPECT_EQ(navkiln_search_path(search, path), NAVKILN_PARTIAL);
    ASSERT_EQ(navkiln_search_advance(search, 1, &finished), NAVKILN_OK);
  }
  NavkilnPathInfo info{};
  EXPECT_EQ(navkiln_search_path(search, path), NAVKILN_OK);
  EXPECT_EQ(navkiln_path_info(path, &info), NAVKILN_OK);
  EXPECT_GT(info.point_count, 2);
  navkiln_search_free(search);
  navkiln_path_free(path);
}

TEST(CApi, AMeshFromMemoryTakesGeometry) {
  constexpr std::array<NavkilnVec3, 4> bank{{{2, 0, 2}, {2, 0, 10}, {20, 0, 10}, {20, 0, 2}}};
  constexpr std::array<NavkilnVec3, 4> jetty{{{19, 0, 4}, {19, 0, 8}, {50, 0, 8}, {50, 0, 4}}};
  constexpr std::array<uint32_t, 6> quad{0, 1, 2, 0, 2, 3};
  NavkilnConfig* config = nullptr;
  NavkilnMeshes* meshes = nullptr;
  ASSERT_EQ(navkiln_config_new(&config), NAVKILN_OK);
  ASSERT_EQ(navkiln_config_set(config, "world.rebake=true"), NAVKILN_OK);
  ASSERT_EQ(navkiln_config_set(config, "agents.ogre.radius=1"), NAVKILN_OK);
  ASSERT_EQ(navkiln_bake(bank.data(), 4, quad.data(), 2, config, &meshes), NAVKILN_OK);
  navkiln_config_free(config);

  void* bytes = nullptr;
  size_t size = 0;
  ASSERT_EQ(navkiln_save_bytes(meshes, &bytes, &size), NAVKILN_OK);
  navkiln_meshes_free(meshes);
  EXPECT_EQ(navkiln_load_bytes(bytes, size - 1, &meshes), NAVKILN_BAD_INPUT);
  ASSERT_EQ(navkiln_load_bytes(bytes, size, &meshes), NAVKILN_OK);
  navkiln_bytes_free(bytes);

  std::array<NavkilnWorld*, 2> worlds{};
  auto& [human, ogre] = worlds;
  NavkilnPath* path = nullptr;
  ASSERT_EQ(navkiln_world_new(meshes, nullptr, nullptr, &human), NAVKILN_OK);
  ASSERT_EQ(navkiln_world_new(meshes, nullptr, "ogre", &ogre), NAVKILN_OK);
  navkiln_meshes_free(meshes);
  ASSERT_EQ(navkiln_path_new(&path), NAVKILN_OK);
  const auto walk_out = [&](NavkilnWorld* world) {
    return navkiln_find_path(world, {5, 0, 6}, {48, 0, 6}, nullptr, path);
  };

  for (NavkilnWorld* world : worlds) {
    EXPECT_EQ(walk_out(world), NAVKILN_OFF_MESH);
    ASSERT_EQ(navkiln_add_geometry(world, "jetty", jetty.data(), 4, quad.data(), 2, nullptr),
              NAVKILN_OK);
    EXPECT_EQ(walk_out(world), NAVKILN_OK);
  }
  const NavkilnTile* tiles = nullptr;
  size_t count = 0;
  ASSERT_EQ(navkiln_changed_tiles(&tiles, &count), NAVKILN_OK);
  ASSERT_EQ(count, 2);
  EXPECT_EQ(tiles[1].x, 1);

  ASSERT_EQ(navkiln_apply_to_all(worlds.data(), 2, R"([{"remove": "jetty"}])"), NAVKILN_OK);
  for (NavkilnWorld* world : worlds) {
    EXPECT_EQ(walk_out(world), NAVKILN_OFF_MESH);
    navkiln_world_free(world);
  }
  navkiln_path_free(path);
}

TEST(CApi, FullOptionsGiveTagsAndPlaces) {
  // Two squares that touch at a corner.
  constexpr std::array<NavkilnVec3, 7> corners{
      {{0, 0, 0}, {0, 0, 9}, {9, 0, 9}, {9, 0, 0}, {9, 0, 18}, {18, 0, 18}, {18, 0, 9}}};
  constexpr std::array<uint32_t, 12> triangles{0, 1, 2, 0, 2, 3, 2, 4, 5, 2, 5, 6};
  NavkilnMeshes* meshes = nullptr;
  NavkilnWorld* world = nullptr;
  NavkilnPath* path = nullptr;
  ASSERT_EQ(navkiln_import(corners.data(), 7, triangles.data(), nullptr, 4, nullptr, &meshes),
            NAVKILN_OK);
  ASSERT_EQ(navkiln_world_new(meshes, nullptr, nullptr, &world), NAVKILN_OK);
  ASSERT_EQ(navkiln_path_new(&path), NAVKILN_OK);
  ASSERT_EQ(navkiln_apply(world, R"([{"add": "door", "tags": ["locked"],
      "box": {"centre": [4, 0, 4], "size": [1, 1, 12]}}])"),
            NAVKILN_OK);

  const std::array<const char*, 2> tags{"locked", "lokced"};
  NavkilnFullOptions options{
      .basic = {.flags = NAVKILN_FULL_OPTIONS}, .avoid = tags.data(), .avoid_count = 2};
  EXPECT_EQ(navkiln_find_path(world, {1, 2, 1}, {8, 0, 1}, &options.basic, path),
            NAVKILN_UNREACHABLE);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "lokced", navkiln_message());
  std::array<NavkilnPoint, 2> ends{};
  std::array<double, 2> snapped{};
  ASSERT_EQ(navkiln_path_ends(path, ends.data(), snapped.data()), NAVKILN_OK);
  EXPECT_EQ(snapped, (std::array{2.0, 0.0}));
  EXPECT_EQ(ends[1].position.x, 8);

  NavkilnStride stride{};
  double moved = 0;
  options = {.basic = {.flags = NAVKILN_FULL_OPTIONS}, .snapped = &moved};
  ASSERT_EQ(navkiln_move(world, {12, 1, 12}, {1, 0, 1}, &options.basic, &stride), NAVKILN_OK);
  EXPECT_EQ(moved, 1);
  EXPECT_EQ(navkiln_reachable(world, stride.end.position, {8, 0, 1}, nullptr), NAVKILN_OK);
  options.start = &stride.end;
  EXPECT_EQ(navkiln_reachable(world, {}, {8, 0, 1}, &options.basic), NAVKILN_UNREACHABLE);
  EXPECT_EQ(navkiln_attribute(world, "cover", &stride.end, &moved), NAVKILN_BAD_INPUT);

  navkiln_path_free(path);
  navkiln_world_free(world);
  navkiln_meshes_free(meshes);
}

}  // namespace
