// Rebaking and baking in parts, as a script does it.
#include <nlohmann/json.hpp>

#include "levels.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"
#include "transforms.hpp"

namespace navkiln {
namespace {

using nlohmann::json;

class Tiles : public test::Shell {
 protected:
  // Four files of one tile each, with a tile between them.
  void SetUp() override {
    for (int i = 0; i < 4; ++i) write_district(i, i);
    ASSERT_EQ(run("navkiln bake ?.obj -o plain.navkiln"), 0) << output;
  }

  void write_district(int index, std::uint64_t seed) {
    const Scene hills = levels::placed(levels::hills(20, seed), {0, {6, 0, 6 + 64.0 * index}});
    dir.write(std::to_string(index) + ".obj", levels::to_obj(hills));
  }

  json json_of(const std::string& command) {
    EXPECT_EQ(run(command + " --json 2> errors"), 0) << test::read_text(dir / "errors");
    return json::parse(output);
  }

  void damage_last_tile(const std::string& file) {
    std::string bytes = test::read_text(dir / file);
    bytes[bytes.size() - 9] ^= 1;
    dir.write(file, bytes);
  }
};

TEST_F(Tiles, ReuseBakesOnlyTheFileThatChanged) {
  const std::string bake = "navkiln bake ?.obj -o town.navkiln --reuse town.navkiln";
  EXPECT_EQ(json_of(bake)["tiles"], json({{"baked", 4}, {"reused", 0}}));
  write_district(2, 9);
  EXPECT_EQ(json_of(bake)["tiles"], json({{"baked", 1}, {"reused", 3}}));
  EXPECT_EQ(run("navkiln bake ?.obj -o plain.navkiln; cmp plain.navkiln town.navkiln"), 0)
      << output;
}

TEST_F(Tiles, ReuseRefusesAMissingFileAndWarnsOfOneWithNoTiles) {
  EXPECT_EQ(run("navkiln bake ?.obj -o new.navkiln --reuse plian.navkiln"), 2);
  EXPECT_SAYS(output, "plian.navkiln: cannot read the mesh");
  const auto old = test::source_dir() / "tests/compatibility/v1/level.navkiln";
  EXPECT_EQ(run("navkiln bake ?.obj -o new.navkiln --reuse " + test::word(old)), 0);
  EXPECT_SAYS(output, "no tiles to reuse");
}

TEST_F(Tiles, AFailedUpdateLeavesTheOldFileWhole) {
  write_district(1, 9);
  EXPECT_EQ(run("cp plain.navkiln town.navkiln; ulimit -f 8\n"
                "navkiln bake ?.obj -o town.navkiln --reuse town.navkiln"),
            2);
  EXPECT_EQ(run("cmp plain.navkiln town.navkiln"), 0) << output;
}

TEST_F(Tiles, ADamagedTileIsNamedSkippedOnRequestAndMendedByReuse) {
  ASSERT_EQ(run("cp plain.navkiln town.navkiln"), 0);
  damage_last_tile("town.navkiln");
  EXPECT_EQ(run("navkiln info town.navkiln"), 2);
  EXPECT_SAYS(output, "the tile (0, 6), at X 0 to 32 and Z 192 to 224");
  EXPECT_EQ(run("navkiln path town.navkiln --skip-damaged --from 8,0,8 --to 9,0,8 --snap 4,20"), 0)
      << output;
  EXPECT_SAYS(output, "skipped the damage in the tile (0, 6)");
  EXPECT_EQ(json_of("navkiln bake ?.obj -o town.navkiln --reuse town.navkiln")["tiles"]["baked"],
            1);
  EXPECT_EQ(run("cmp plain.navkiln town.navkiln"), 0) << output;
}

TEST_F(Tiles, JoinPrintsTheJsonOfABake) {
  EXPECT_EQ(json_of("navkiln bake ?.obj -o a.navkiln --shard 1/2")["shard"], 1);
  EXPECT_EQ(json_of("navkiln bake ?.obj -o b.navkiln --shard 2/2")["shard"], 0);
  json joined = json_of("navkiln join a.navkiln b.navkiln -o town.navkiln");
  json plain = json_of("navkiln bake ?.obj -o plain.navkiln");
  for (const char* key : {"ms", "counters", "tiles"})
    EXPECT_EQ(joined.erase(key), plain.erase(key));
  EXPECT_EQ(joined, plain);

  EXPECT_EQ(run("navkiln join a.navkiln -o town.navkiln"), 2);
  EXPECT_SAYS(output, "the part 0/2 of the bake of a.navkiln is missing");
  EXPECT_EQ(run("navkiln join a.navkiln b.navkiln -o b.navkiln"), 2);
  EXPECT_SAYS(output, "would overwrite the input");
}

TEST_F(Tiles, ProcessesOfMpirunShareAFolder) {
  ASSERT_EQ(run("mpirun --allow-run-as-root --oversubscribe -n 3 navkiln bake ?.obj -o parts\n"
                "navkiln join parts -o town.navkiln; cmp plain.navkiln town.navkiln"),
            0)
      << output;
}

TEST_F(Tiles, MpichsRankComesBeforeSlurms) {
  ASSERT_EQ(
      run("export SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1 PMI_SIZE=2\n"
          "for rank in 0 1; do PMI_RANK=$rank navkiln bake ?.obj -o parts --reuse parts; done\n"
          "PMI_RANK=1 navkiln bake ?.obj -o whole.navkiln --shard 1/1"),
      0)
      << output;
  EXPECT_EQ(run("navkiln join parts/* -o town.navkiln; cmp whole.navkiln town.navkiln"), 0)
      << output;
}

}  // namespace
}  // namespace navkiln
