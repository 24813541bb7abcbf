// The library and the runtime give these on every platform.
#include "golden_runs.hpp"

#include <gtest/gtest.h>

namespace navkiln::test {
namespace {

TEST(GoldenHashes, OfPaths) {
  EXPECT_EQ(hash_of_paths(sample_world()), 0x9b33044d5ac2d953U);
  EXPECT_EQ(hash_of_paths(sample_world(), {.costs = {{"drop", 5}}, .follow_ground = true}),
            0xdc4283ee6290d12cU);
}

TEST(GoldenHashes, OfPathsAfterEdits) {
  World world = sample_world();
  world.apply(sample_edits());
  EXPECT_EQ(summarize(*world.edited_mesh().mesh).hash, "fb8322d1e6b55c3e");
  EXPECT_EQ(hash_of_paths(world, {.costs = {{"mud", 3}}}), 0x26b1a4de3278e513U);
}

TEST(GoldenHashes, OfPathsOnAStream) {
  EXPECT_EQ(hash_of_paths(World(MeshStream(MeshSource::file(sample_file())))), 0x40fe983a8c17cd7dU);
}

TEST(GoldenHashes, OfCrowdTracks) {
  EXPECT_EQ(hash_of_tracks(), 0x751d71afbb0a2e05U);
  EXPECT_EQ(hash_of_tracks({}, 3), hash_of_tracks());
}

TEST(GoldenHashes, OfASavedFile) {
  PointHash hash;
  for (const char byte : MeshSet::load(sample_file()).to_bytes()) {
    hash.add({static_cast<double>(static_cast<unsigned char>(byte))});
  }
  EXPECT_EQ(hash.value, 0x0cf5743120cc7c57U);
}

}  // namespace
}  // namespace navkiln::test
