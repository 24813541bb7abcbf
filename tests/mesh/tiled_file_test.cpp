#include <gtest/gtest.h>

#include <random>

#include "levels.hpp"
#include "mesh_encoding.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"
#include "support/tiled_bytes.hpp"
#include "tiled_file.hpp"
#include "transforms.hpp"

namespace navkiln::test {
namespace {

MeshSet town(const Assignments& more = {}) {
  Config config = config_with(more);
  config.set("grid.tile=40").set("agents.ogre.radius=0.8").set("passes.use=jump-links,islands");
  return bake_scene(levels::placed(levels::town(30, 2).scene, {0, {-10, 0, -10}}), config).meshes;
}

MeshSet from(const std::string& bytes) { return MeshSet::load(MeshSource::memory(bytes)); }

std::string with_damage(std::string bytes, TileKey key, BlockKind kind) {
  const FileHead head = read_head(MeshSource::memory(bytes));
  std::uint64_t offset = head.end;
  for (const Block& block : decode_index(head.bytes).blocks) {
    if (block.key == key && block.kind == kind) bytes[offset + block.size / 2] ^= 1;
    offset += block.size;
  }
  return bytes;
}

TEST(TiledFile, GivesBackEveryNumberOfABakedMesh) {
  const MeshSet baked = town({"world.rebake=true"});
  const std::string bytes = baked.to_bytes();
  const MeshSet loaded = from(bytes);
  EXPECT_TRUE(encode_meshes(loaded) == encode_meshes(baked));
  EXPECT_TRUE(loaded.to_bytes() == bytes);
  EXPECT_EQ(loaded.tiles.side, 10);
}

TEST(TiledFile, KeepsTheOrderOfPolygonsThatLieInNoOrder) {
  std::vector<PolygonSketch> floor;
  for (int x = -20; x < 20; ++x) {
    for (int z = 0; z < 30; ++z) floor.push_back(rectangle(x, z, x + 1, z + 1));
  }
  std::shuffle(floor.begin(), floor.end(), std::mt19937(seed_from(1)));
  NavMesh mesh = mesh_of(floor);
  mesh.vertices.add({5, 5, 5});
  const MeshSet set = set_of(mesh);
  const std::string bytes = set.to_bytes();
  EXPECT_GT(decode_index(read_head(MeshSource::memory(bytes)).bytes).blocks.size(), 1);
  EXPECT_TRUE(encode_meshes(from(bytes)) == encode_meshes(set));
}

TEST(TiledFile, NamesADamagedTileAndGivesTheOthers) {
  const MeshSet baked = town();
  const std::string bytes = with_damage(baked.to_bytes(), {-1, 0}, BlockKind::mesh);
  EXPECT_THROW(from(bytes), DamagedTiles);
  EXPECT_SAYS(error_of([&] { from(bytes); }), "the tile (-1, 0), at X -10 to 0 and Z 0 to 10");

  std::vector<DamagedTile> damaged;
  const MeshSet rest = MeshSet::load(MeshSource::memory(bytes), damaged);
  ASSERT_EQ(damaged.size(), 1);
  EXPECT_EQ(damaged.front().key, (TileKey{-1, 0}));
  std::size_t others = 0;
  for (const PolygonId polygon : baked.mesh()->polygons.ids()) {
    others += baked.tiles.key_at(baked.mesh()->centre(polygon)) != damaged.front().key ? 1 : 0;
  }
  EXPECT_LT(others, baked.mesh()->polygons.size());
  EXPECT_EQ(rest.mesh()->polygons.size(), others);
  EXPECT_EQ(validate(*rest.mesh()), std::vector<std::string>());
  EXPECT_TRUE(World(rest).find_path({-9, 0, -9}, {19, 0, 19}));
}

TEST(TiledFile, IsMendedByABakeThatReusesIt) {
  const std::string whole = bake_scene(levels::hills(64, 1)).meshes.to_bytes();
  for (const BlockKind kind : {BlockKind::mesh, BlockKind::walls, BlockKind::baked}) {
    std::vector<DamagedTile> damaged;
    const MeshSet rest =
        MeshSet::load(MeshSource::memory(with_damage(whole, {1, 0}, kind)), damaged);
    const BakeResult mended = bake_scene(levels::hills(64, 1), {}, {.reuse = &rest});
    EXPECT_EQ(mended.tiles.baked, 1);
    EXPECT_TRUE(mended.meshes.to_bytes() == whole);
  }
}

TEST(TiledFile, ReadsOneTileAlone) {
  const std::string bytes = town().to_bytes();
  std::size_t bytes_read = 0;
  const MeshSource source{"archive", bytes.size(), [&](std::uint64_t offset, std::span<char> part) {
                            bytes_read += bytes.copy(part.data(), part.size(), offset);
                          }};
  const TiledFile file(source, read_head(source));
  const auto& blocks = file.index().blocks;
  TileNumbers numbers;
  const MeshTile tile = decode_tile(
      file.read(*std::ranges::find(blocks, BlockKind::mesh, &Block::kind)).value_or(""), numbers);
  EXPECT_FALSE(tile.portals.empty());
  EXPECT_EQ(validate(tile.mesh), std::vector<std::string>());
  EXPECT_LT(bytes_read, bytes.size() / 10);
}

TEST(TiledFile, WithRightChecksumsGivesASoundMeshOrAnErrorForAnyDamage) {
  const Scene scene = levels::pillar_field(10, 2, 1).scene;
  const Config config = config_with({"grid.tile=20"});
  const std::string bytes = bake_scene(scene, config).meshes.to_bytes();
  std::mt19937 random(seed_from(2));
  int refused = 0;
  for (int round = 0; round < 1500; ++round) {
    std::string changed = bytes;
    changed[32 + random() % (bytes.size() - 32)] = static_cast<char>(random());
    try {
      const MeshSet loaded = from(with_right_checksums(changed));
      for (const auto& mesh : loaded.meshes) {
        ASSERT_EQ(summarize(*mesh).polygons, mesh->surface.of_polygon.size());
      }
      if (round % 3 == 0) bake_scene(scene, config, {.threads = 1, .reuse = &loaded});
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace navkiln::test
