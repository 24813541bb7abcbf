#include <fmt/core.h>
#include <gtest/gtest.h>

#include "builder.hpp"
#include "level_files.hpp"
#include "levels.hpp"
#include "support/changing_level.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln::test {
namespace {

using Paths = std::vector<std::filesystem::path>;

class Shards : public testing::Test {
 protected:
  Paths files_of(const std::map<std::string, Scene>& pieces) {
    Paths files;
    for (const auto& [name, piece] : pieces) {
      files.push_back(
          dir.write(fmt::format("{}.obj", ++written), levels::to_obj(joined({{name, piece}}))));
    }
    return files;
  }

  std::filesystem::path part_of(const Paths& level, const Config& config, Shard shard) {
    std::filesystem::path file = dir / fmt::format("{}.navkiln", ++written);
    bake(level, config, {.shard = shard}).meshes.save(file);
    return file;
  }

  void expect_plain_bake(const Paths& level, const Config& config, int count) {
    Paths parts;
    for (int index = count; index-- > 0;) parts.push_back(part_of(level, config, {index, count}));
    const BakeResult whole = join_parts(parts);
    const BakeResult plain = bake(level, config);
    EXPECT_EQ(summarize(*whole.meshes.mesh()).hash, summarize(*plain.meshes.mesh()).hash);
    EXPECT_TRUE(whole.meshes.to_bytes() == plain.meshes.to_bytes());
    EXPECT_EQ(whole.tiles.reused, plain.tiles.baked);
  }

  // Each in a file of its own, side by side along Z.
  Paths districts(int count) {
    std::map<std::string, Scene> pieces;
    for (int i = 0; i < count; ++i) {
      pieces[std::to_string(i)] = levels::placed(levels::hills(16, i), {0, {0, 0, 16.0 * i}});
    }
    return files_of(pieces);
  }

  ScratchDir dir;
  int written = 0;
};

TEST_F(Shards, JoinToTheFileOfAPlainBakeAfterRandomChanges) {
  for (int round = 0; round < rounds(12); ++round) {
    const ChangingLevel level(seed_from(100 + round));
    SCOPED_TRACE(testing::Message()
                 << "round " << round << testing::PrintToString(level.settings()));
    Config config = config_with(level.settings());
    config.set(round % 3 == 0 ? "world.rebake=true" : "world.rebake=false");
    expect_plain_bake(files_of(level.pieces()), config, 2 + round % 6);
  }
}

TEST_F(Shards, JoinALevelOfOneFileOrAMapEvenIfSomeHaveNoTile) {
  expect_plain_bake({dir.write("town.obj", levels::to_obj(levels::town(40, 1).scene))}, {}, 7);
  std::string map = "type octile\nheight 20\nwidth 20\nmap\n";
  for (int row = 0; row < 20; ++row)
    map += row % 5 == 2 ? "..@@@@@@@@..WW@@@...\n" : "............WW......\n";
  expect_plain_bake({dir.write("rooms.map", map)}, config_with({"grid.tile=8"}), 3);
}

TEST_F(Shards, ConvertFilesOfOtherUnitsAsAPlainBakeDoes) {
  Paths level = districts(2);
  level.push_back(source_dir() / "tests/faults/formats/d_centimetres_z_up.dae");
  expect_plain_bake(level, config_with({"grid.tile=32"}), 3);
}

TEST_F(Shards, HoldOnlyTheirOwnPartOfALevelOfManyFiles) {
  const Paths level = districts(16);
  const std::size_t all = read_scene(level).triangles.size();
  StageContext context;
  const LevelFiles part(level, config_with({"grid.tile=16"}), {3, 8}, context);
  EXPECT_GT(part.level().scene.triangles.size(), all / 8);
  EXPECT_LT(part.level().scene.triangles.size(), all / 4);
}

TEST_F(Shards, ReuseTheTilesOfAWholeMesh) {
  const Paths level = districts(4);
  const MeshSet whole = bake(level).meshes;
  const TileCounts tiles = bake(level, {}, {.reuse = &whole, .shard = {1, 2}}).tiles;
  EXPECT_EQ(tiles.baked, 0);
  EXPECT_EQ(tiles.reused, 1);
}

TEST_F(Shards, ThatAreMissingDoubledOrMismatchedAreRefusedByName) {
  const Paths level = districts(4);
  const auto first = part_of(level, {}, {0, 3});
  const auto refusal = [&](const std::filesystem::path& other) {
    const std::string message = error_of([&] { join_parts({first, other}); });
    EXPECT_SAYS(message, first.string());
    return message;
  };
  EXPECT_SAYS(refusal(part_of(level, {}, {2, 3})), "the part 1/3 of");

  const auto expect_named = [&](const std::filesystem::path& other, const std::string& reason) {
    EXPECT_SAYS(refusal(other), other.string());
    EXPECT_SAYS(refusal(other), reason);
  };
  expect_named(part_of(level, {}, {0, 3}), "are both the part 0/3");
  expect_named(part_of(level, {}, {1, 2}), "one of 2 parts");
  expect_named(part_of(level, config_with({"agent.climb=0.3"}), {1, 3}), "`climb = 0.3`");
  expect_named(part_of(districts(3), {}, {1, 3}), "another level");
  EXPECT_SAYS(error_of([&] { join_parts({first, part_of(level, {}, {})}); }), "a whole mesh");
  EXPECT_SAYS(error_of([&] { MeshSet::load(first); }), "navkiln join");
  EXPECT_SAYS(error_of([&] { bake(level, {}, {.shard = {3, 3}}); }), "no shard 3 of 3");
}

}  // namespace
}  // namespace navkiln::test
