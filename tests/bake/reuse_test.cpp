#include <gtest/gtest.h>

#include <navkiln/stages/filter.hpp>

#include "builder.hpp"
#include "levels.hpp"
#include "support/changing_level.hpp"
#include "support/errors.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln::test {
namespace {

using Pieces = std::map<std::string, Scene>;

Scene box(Vec3 base, Vec3 size) {
  levels::Builder builder;
  builder.box(base, size);
  return builder.finish();
}

// Sixteen tiles of 8.
Pieces yard() {
  levels::Builder builder;
  builder.floor({0, 0, 32, 32});
  return {{"ground", builder.finish()}};
}

MeshSet through_a_file(const MeshSet& meshes) {
  return MeshSet::load(MeshSource::memory(meshes.to_bytes()));
}

// How many tiles it takes to get from one bake to the very file of the other.
std::size_t tiles_baked(const Scene& before, const Scene& after, Assignments old_settings = {},
                        Assignments new_settings = {}) {
  for (Assignments* settings : {&old_settings, &new_settings})
    settings->emplace_back("grid.tile=32");
  const MeshSet earlier = through_a_file(bake_scene(before, config_with(old_settings)).meshes);
  const BakeResult again = bake_scene(after, config_with(new_settings), {.reuse = &earlier});
  const BakeResult plain = bake_scene(after, config_with(new_settings));
  EXPECT_EQ(summarize(*again.meshes.mesh()).hash, summarize(*plain.meshes.mesh()).hash);
  EXPECT_TRUE(again.meshes.to_bytes() == plain.meshes.to_bytes());
  EXPECT_EQ(again.warnings, plain.warnings);
  EXPECT_EQ(again.tiles.baked + again.tiles.reused, plain.tiles.baked);
  return again.tiles.baked;
}

Scene with(Pieces pieces, const Scene& more) {
  pieces["more"] = more;
  return joined(pieces);
}

TEST(Reuse, BakesOnlyTheTilesThatAChangeReaches) {
  const Scene bare = joined(yard());
  EXPECT_EQ(tiles_baked(bare, bare), 0);
  EXPECT_EQ(tiles_baked(bare, with(yard(), box({12, 0, 12}, {2, 3, 2}))), 1);
  EXPECT_EQ(tiles_baked(with(yard(), box({16, 0, 16}, {2, 3, 2})), bare), 4);
}

TEST(Reuse, TakesEveryTileWhenTheLevelGrowsElsewhereOrIsShuffled) {
  const Scene town = levels::town(30, 1).scene;
  EXPECT_EQ(tiles_baked(town, levels::shuffled(town, 1)), 0);
  EXPECT_EQ(tiles_baked(joined(yard()), with(yard(), box({-100, -50, -204}, {4, 1, 4}))), 1);
}

TEST(Reuse, SeesASolidCloseFarFromTheTile) {
  Scene open = box({16, 0, 12}, {28, 4, 4});
  std::erase_if(open.triangles, [&](const SceneTriangle& triangle) {
    return std::ranges::all_of(triangle.vertices,
                               [&](VertexId at) { return open.vertices[at].x > 20; });
  });
  const Scene closed = with(yard(), box({16, 0, 12}, {28, 4, 4}));
  EXPECT_EQ(tiles_baked(with(yard(), open), closed), 4);
  EXPECT_EQ(tiles_baked(closed, with(yard(), open)), 4);
}

TEST(Reuse, SeesASkyBoxBecomeAnObject) {
  Pieces pieces = yard();
  pieces["sky"] = box({16, -1, 16}, {34, 9, 34});
  EXPECT_GT(tiles_baked(joined(pieces), with(pieces, box({100, 0, 16}, {20, 1, 20}))), 16 + 12);
}

TEST(Reuse, BakesAllAgainForAnotherStageSettingButNotForAnotherPassOrCost) {
  const Scene scene = with(yard(), box({12, 0, 12}, {3, 1, 3}));
  for (const char* change : {"agent.climb=0.3", "regions.use=monotone", "seed=4"}) {
    EXPECT_EQ(tiles_baked(scene, scene, {}, {change}), 16) << change;
  }
  for (const char* change : {"islands.min_area=0", "planner.use=dijkstra", "world.rebake=true",
                             "links=[{from=[2,0,2], to=[30,0,30], area='air'}]"}) {
    EXPECT_EQ(tiles_baked(scene, scene, {"islands.min_area=9"}, {change}), 0) << change;
  }
}

TEST(Reuse, FollowsVolumesAndAreaTypes) {
  const Scene scene = with(yard(), box({12, 0, 12}, {3, 0.1, 3}));
  const std::string bog = "volumes=[{box={centre=[20,0,20], size=[1,1,1]}, area='bog'}]";
  EXPECT_EQ(tiles_baked(scene, scene, {"areas.mud=['more']"}, {"areas.mud=['more']", bog}), 1);
  EXPECT_EQ(tiles_baked(scene, scene, {bog}, {"areas.asphalt=['more']", bog}), 1);
}

TEST(Reuse, StillWarnsOfAFloorThatIsWoundDownward) {
  levels::Builder builder;
  builder.face({{32, 0, 0}, {44, 0, 0}, {44, 0, 12}, {32, 0, 12}});
  const Scene scene = with(yard(), builder.finish());
  EXPECT_SAYS(bake_scene(scene).warnings.at(0), "wound downward");
  EXPECT_EQ(tiles_baked(scene, scene), 0);
}

TEST(Reuse, FollowsTheCellsOfAMap) {
  const Scene before{
      .map = GridMap{.columns = 96, .rows = 64, .free = std::vector<std::uint8_t>(96UL * 64, 1)}};
  Scene after = before;
  after.map.value().free[16 * 96 + 48] = 0;
  EXPECT_EQ(tiles_baked(before, after), 1);
}

class Grumbler final : public Filter {
 public:
  static PluginInfo describe() { return {.name = "grumbler", .summary = "Warns of each tile"}; }

  void filter(const FilterRequest& request, SpanAreas& /*areas*/, Context& context) const override {
    context.warn("a tile at " + std::to_string(request.tile.x));
  }
};

TEST(Reuse, RepeatsTheWarningsOfATile) {
  Config config = config_with({"grid.tile=32", "filters.use=grumbler"}).add_plugin<Grumbler>();
  const BakeResult first = bake_scene(joined(yard()), config);
  const MeshSet earlier = through_a_file(first.meshes);
  const BakeResult again = bake_scene(joined(yard()), config, {.reuse = &earlier});
  EXPECT_EQ(again.tiles.baked, 0);
  EXPECT_EQ(again.warnings.size(), 4);
  EXPECT_EQ(again.warnings, first.warnings);
}

TEST(Reuse, GivesTheFileOfAPlainBakeAfterRandomChanges) {
  TileCounts all;
  for (int round = 0; round < rounds(12); ++round) {
    ChangingLevel level(seed_from(round));
    const Config config = config_with(level.settings());
    MeshSet earlier = bake_scene(level.scene(), config).meshes;
    for (int step = 0; step < 6; ++step) {
      const std::string name = level.change();
      const BakeResult again = bake_scene(level.scene(), config, {.reuse = &earlier});
      ASSERT_TRUE(again.meshes.to_bytes() == bake_scene(level.scene(), config).meshes.to_bytes())
          << "round " << round << ", step " << step << ": " << name;
      earlier = step % 2 == 0 ? through_a_file(again.meshes) : again.meshes;
      all = {all.baked + again.tiles.baked, all.reused + again.tiles.reused};
    }
  }
  EXPECT_GT(all.reused, 2 * all.baked);
}

}  // namespace
}  // namespace navkiln::test
