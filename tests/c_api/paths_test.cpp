#include <gtest/gtest.h>
#include <navkiln/navkiln.h>

#include <array>

namespace {

TEST(CApi, ASearchThatFailsLeavesThePathAsItWas) {
  constexpr std::array<NavkilnVec3, 4> corners{{{0, 0, 0}, {0, 0, 10}, {40, 0, 10}, {40, 0, 0}}};
  constexpr std::array<uint32_t, 6> triangles{0, 1, 2, 0, 2, 3};
  NavkilnMeshes* meshes = nullptr;
  NavkilnWorld* world = nullptr;
  NavkilnPath* path = nullptr;
  ASSERT_EQ(navkiln_import(corners.data(), 4, triangles.data(), nullptr, 2, nullptr, &meshes),
            NAVKILN_OK);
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

}  // namespace
