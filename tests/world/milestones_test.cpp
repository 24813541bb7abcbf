#include "milestones.hpp"

#include <gtest/gtest.h>

#include <navkiln/world.hpp>

#include "edit/editing.hpp"
#include "support/cell_floor.hpp"

namespace navkiln::test {
namespace {

TEST(Milestones, ComeWithGrowthAndNotWithMovesOrComingAndGoing) {
  Milestones milestones(CellFloor{{".."}}.mesh());
  milestones.add(63);
  EXPECT_FALSE(milestones.end_list());
  milestones.add(40);
  EXPECT_TRUE(milestones.end_list());
  for (int frame = 0; frame < 10; ++frame) {
    milestones.change(40, 40);
    milestones.change(63, 0);
    EXPECT_FALSE(milestones.end_list());
    milestones.add(63);
    EXPECT_FALSE(milestones.end_list());
  }
}

TEST(Milestones, ComeWhenALandscapeIsSwappedOrCleared) {
  Milestones milestones(CellFloor{{".."}}.mesh());
  milestones.add(1000);
  EXPECT_TRUE(milestones.end_list());
  milestones.change(1000, 0);
  milestones.add(1000);
  EXPECT_TRUE(milestones.end_list());
  milestones.change(900, 0);
  EXPECT_TRUE(milestones.end_list());
}

TEST(Milestones, ServeAMarkThatComesBackToAnUneditedWorld) {
  World world(set_of(CellFloor{std::vector<std::string>(20, std::string(20, '.'))}.mesh()),
              Config().set("costs.mud=3"));
  const auto bytes_to_prepare = [&] {
    const auto limit = std::make_shared<MemoryLimit>(SIZE_MAX);
    world.add("bog", shape::Box{{10, 0, 10}, {9, 2, 9}}, "mud");
    world.prepare({}, {.memory = limit});
    const std::size_t bytes = SIZE_MAX - limit->left();
    world.remove("bog");
    return bytes;
  };
  EXPECT_GT(bytes_to_prepare(), 0);
  EXPECT_EQ(bytes_to_prepare(), 0);
}

TEST(Milestones, WeighOnlyWhatCanMakeAWayCheaperOrTellItsCost) {
  const Edited world(CellFloor{std::vector<std::string>(9, std::string(9, '.'))}.mesh());
  const auto weight_of = [&](const Edit& edit) {
    return terrain_weight(edit, *world.editor.original(), {{"mud", 3}, {"water", infinity}});
  };
  const Volume small = box("shape", 1.2, 1.2, 1.8, 1.8, -1, 1);
  const Volume large = box("shape", 1.2, 1.2, 3.8, 3.8, -1, 1);
  EXPECT_EQ(weight_of(marked(large, "mud")), weight_of(marked(small, "mud")) + 8);
  EXPECT_GT(weight_of(Link{}), 0);
  for (const char* area : {"", "water", "unpriced"})
    EXPECT_EQ(weight_of(marked(large, area)), 0) << area;
}

}  // namespace
}  // namespace navkiln::test
