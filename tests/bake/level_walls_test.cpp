// The walls that a bake keeps for snapping.
#include <gtest/gtest.h>

#include <navkiln/navkiln.hpp>

#include "builder.hpp"
#include "mesh_encoding.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"
#include "wall_index.hpp"
#include "wall_packing.hpp"

namespace navkiln {
namespace {

Scene house() {
  levels::Builder builder;
  builder.floor({0, 0, 20, 12});
  builder.wall({6, 0, 0}, {6, 0, 12}, 3, {{.along = 4}});
  builder.stairs({9, 0, 3}, {15, 2, 3}, 3, 10);
  builder.box({12, 0, 9}, {3, 1, 3}, 25);
  return levels::placed(builder.finish(), {.yaw = 17});
}

WallPanels walls_of(const Scene& scene, const test::Assignments& assignments = {}) {
  return test::checked_bake(scene, assignments).meshes.mesh()->walls;
}

TEST(LevelWalls, DoNotDependOnTheOrderOfTriangles) {
  const WallPanels walls = walls_of(house());
  EXPECT_FALSE(walls.panels.empty());
  EXPECT_EQ(walls_of(levels::shuffled(house(), test::seed_from(1))), walls);
}

TEST(LevelWalls, SurvivePassesEditsAndTheFileButAreNoPartOfTheHash) {
  Scene scene = house();
  const WallPanels walls = walls_of(scene, {"passes.use=[]"});
  scene.volumes = {{.outline = {{3, 0, 3}}, .radius = 1, .bottom = -1, .top = 1, .tags = {"lit"}}};
  const MeshSet baked = test::checked_bake(scene, {"islands.min_area=20"}).meshes;
  const std::vector<WorldEdit> edits{{"crate", shape::Box{{3, 0.5, 5}, {1, 1, 1}}}};
  NavMesh mesh = *decode_meshes(encode_meshes(apply_edits(baked, edits).meshes)).mesh();
  EXPECT_EQ(mesh.walls.origin, walls.origin);
  EXPECT_TRUE(std::ranges::is_permutation(mesh.walls.panels, walls.panels));

  const std::string hash = summarize(mesh).hash;
  mesh.walls = {};
  EXPECT_EQ(summarize(mesh).hash, hash);
}

TEST(LevelWalls, AFileWithADamagedOneIsRefused) {
  for (const WallPanels& walls :
       {WallPanels{{}, {{.bottom = 1, .top = 1}}}, WallPanels{{infinity, 0, 0}, {{.top = 1}}}}) {
    NavMesh mesh = test::mesh_of({test::rectangle(0, 0, 1, 1)});
    mesh.walls = walls;
    EXPECT_THROW(decode_meshes(encode_meshes(test::set_of(std::move(mesh)))), Error);
  }
  const auto [step, bytes] = pack_walls(walls_of(house()).panels);
  EXPECT_THROW(unpack_walls(std::span(bytes).first(bytes.size() - 1), step), Error);
  EXPECT_THROW(unpack_walls(bytes, infinity), Error);
  EXPECT_THROW(unpack_walls(std::vector<std::uint8_t>{0xFF, 0x7F}, 1), Error);
  EXPECT_THROW(unpack_walls(std::vector<std::uint8_t>(40, 0xFF), 1), Error);
}

// So many slats of different heights are too many to sweep together.
TEST(LevelWalls, CoverEachSlatOfAFenceAndNoGap) {
  for (const int count : {20, 1000}) {
    levels::Builder builder;
    builder.floor({0, 0, 10, 10});
    const auto top_of = [](int slat) { return 1 + 0.001 * slat; };
    for (int slat = 0; slat < count; ++slat) {
      const double z = 0.2 * slat;
      builder.face({{5, 0, z}, {5, 0, z + 0.1}, {5, top_of(slat), z + 0.1}, {5, top_of(slat), z}});
    }
    const WallPanels walls = walls_of(builder.finish());
    const WallIndex index(walls, 1e-3);
    levels::Random random(test::seed_from(1));
    std::vector<WallCrossing> crossings;
    for (int slat = 0; slat < count; ++slat) {
      const double y = random.between(0.01, 2.5);
      const double z = 0.2 * slat + random.between(0.01, 0.09);
      index.list_crossings({4, y, z}, {6, y, z}, crossings);
      if (std::abs(y - top_of(slat)) < 1e-3) continue;
      EXPECT_EQ(crossings.size(), y < top_of(slat) ? 1U : 0U);
      index.list_crossings({4, y, z + 0.1}, {6, y, z + 0.1}, crossings);
      EXPECT_TRUE(crossings.empty());
    }
  }
}

}  // namespace
}  // namespace navkiln
