// A change that is meant to leave meshes alone leaves these alone. One that is meant to improve
// them takes the new hashes from the failures.
#include <gtest/gtest.h>

#include "levels.hpp"
#include "support/baking.hpp"

namespace navkiln::test {
namespace {

TEST(GoldenHashes, OfTheDefaults) {
  EXPECT_EQ(summary_of(levels::sample().scene).hash, "a807548844d27380");
  EXPECT_EQ(summary_of(levels::town(60, 1).scene).hash, "6aff0109059c0636");
  EXPECT_EQ(summary_of(levels::hills(60, 1)).hash, "b32d3f92b5f121b9");
  EXPECT_EQ(summary_of(levels::pillar_field(40, 30, 1).scene).hash, "0bd32f5e39fe3f1f");
}

TEST(GoldenHashes, OfWallsOnTheCells) {
  const Assignments cells{"walls.use=cells", "filters.use=steps,ledges,headroom"};
  EXPECT_EQ(summary_of(levels::sample().scene, cells).hash, "a807548844d27380");
  EXPECT_EQ(summary_of(levels::hills(60, 1), cells).hash, "b32d3f92b5f121b9");
}

TEST(GoldenHashes, OfTheOtherPlugins) {
  const Scene scene = levels::sample().scene;
  EXPECT_EQ(
      summary_of(scene, {"voxelizer.use=clipping", "erosion.use=chamfer", "regions.use=monotone",
                         "simplifier.use=visvalingam", "merge.use=largest-area", "detail.use=flat"})
          .hash,
      "8c41bc227ed5c9ca");
  EXPECT_EQ(
      summary_of(scene, {"regions.use=connected", "contours.use=marching-squares",
                         "simplifier.use=inward", "partition.use=ratio-split", "merge.use=none"})
          .hash,
      "49ad04d18448d444");
  EXPECT_EQ(summary_of(scene, {"filters.use=steps,solids,ledges,headroom", "regions.use=layers",
                               "simplifier.use=none", "passes.use=jump-links,islands"})
                .hash,
            "e579e9218c3d2a6b");
}

}  // namespace
}  // namespace navkiln::test
