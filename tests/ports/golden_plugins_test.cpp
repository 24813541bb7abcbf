// The same for the plugins that the runtime does not have.
#include <gtest/gtest.h>

#include "golden_runs.hpp"
#include "support/baking.hpp"

namespace navkiln::test {
namespace {

std::uint64_t without_links(const std::string& planner) {
  MeshSet meshes = MeshSet::load(sample_file());
  NavMesh mesh = *meshes.mesh();
  mesh.links.clear();
  meshes.meshes = {std::make_shared<const NavMesh>(std::move(mesh))};
  return hash_of_paths(World(meshes), {.planner = planner});
}

TEST(GoldenHashes, OfTheOtherPlanners) {
  EXPECT_EQ(without_links("dijkstra"), 0xa6fa576cb2a82f9fU);
  EXPECT_EQ(without_links("polyanya"), 0x8f05762087191aa4U);
  EXPECT_EQ(without_links("hub-labels"), 0x8f05762087191aa4U);
  EXPECT_EQ(without_links("jps"), 0xa54ffc600f375aecU);
  EXPECT_EQ(without_links("decomposition"), 0x1eba6de48b30a8c5U);
}

TEST(GoldenHashes, OfTheOtherWaysToMoveACrowd) {
  EXPECT_EQ(hash_of_tracks(config_with({"avoidance.use=sampling"})), 0x1b67b015d2c19f6dU);
  EXPECT_EQ(hash_of_tracks(config_with({"avoidance.use=social-force"})), 0x011f35fc5f8b7e6aU);
  EXPECT_EQ(hash_of_tracks(config_with({"avoidance.use=power-law"})), 0x3a2ffa3e74b833ecU);
  EXPECT_EQ(hash_of_tracks(config_with({"steering.use=flow-field"})), 0x751d71afbb0a2e05U);
}

}  // namespace
}  // namespace navkiln::test
