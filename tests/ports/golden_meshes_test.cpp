// Every platform bakes the same meshes. A change that is meant to leave meshes alone leaves these
// alone. One that is meant to improve them takes the new hashes from the failures.
#include <gtest/gtest.h>

#include "levels.hpp"
#include "support/baking.hpp"
#include "transforms.hpp"

namespace navkiln::test {
namespace {

TEST(GoldenHashes, OfTheDefaults) {
  EXPECT_EQ(summary_of(levels::sample().scene).hash, "bfaf276e3a9559da");
  EXPECT_EQ(summary_of(levels::town(60, 1).scene).hash, "1dc02a13a42beecc");
  EXPECT_EQ(summary_of(levels::hills(60, 1)).hash, "da403e4831713c5b");
  EXPECT_EQ(summary_of(levels::pillar_field(40, 30, 1).scene).hash, "89eb7c6b9baa98c4");
}

// Angles come into its slopes, its volumes and its walls.
TEST(GoldenHashes, OfATurnedLevelWithVolumes) {
  const Scene scene = levels::placed(levels::sample().scene, {.yaw = 37});
  EXPECT_EQ(summary_of(scene, {"agent.slope=38.5",
                               "volumes=[{box={centre=[50,1,6],size=[3,2,5],yaw=21}},"
                               "{cylinder={base=[30,0,12],radius=2,height=2},area='mud'}]"})
                .hash,
            "c09b26e513aa319a");
}

TEST(GoldenHashes, OfTrianglesAtRandom) {
  EXPECT_EQ(
      summary_of(levels::triangle_soup(200, 5), {"agent.radius=0.2", "agent.height=0.5"}).hash,
      "0012f165bc55e2e2");
}

#ifdef __aarch64__
TEST(GoldenHashes, OfTheNeonKernel) {
  EXPECT_EQ(summary_of(levels::hills(60, 1), {"voxelizer.conservative.instruction_set=neon"}).hash,
            summary_of(levels::hills(60, 1)).hash);
}
#endif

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
      "d8b1cde1704d630e");
  EXPECT_EQ(
      summary_of(scene, {"regions.use=connected", "contours.use=marching-squares",
                         "simplifier.use=inward", "partition.use=ratio-split", "merge.use=none"})
          .hash,
      "1cc9e0069459bcc5");
  EXPECT_EQ(summary_of(scene, {"filters.use=steps,solids,ledges,headroom", "regions.use=layers",
                               "simplifier.use=none", "passes.use=jump-links,islands"})
                .hash,
            "ab190a4059caefd1");
}

}  // namespace
}  // namespace navkiln::test
