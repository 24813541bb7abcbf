#include <gtest/gtest.h>

#include <navkiln/navkiln.hpp>

#include "builder.hpp"
#include "random.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/seed.hpp"
#include "support/thorough.hpp"

namespace navkiln {
namespace {

constexpr Vec3 west{1, 0, 2};
constexpr Vec3 east{19, 0, 2};

MeshSet corridor() {
  return test::set_of(test::mesh_of({test::rectangle(0, 0, 8, 4), test::rectangle(8, 0, 20, 4)}));
}

shape::Box across(double x, double width) { return {{x, 0, 2}, {width, 1, 6}}; }

TEST(Tags, AMarkOverALockedDoorLeavesItLocked) {
  World world(corridor());
  world.apply(parse_edits(R"([
    {"add": "door", "box": {"centre": [10, 1, 2], "size": [0.4, 2, 6]}, "tags": ["locked"]},
    {"add": "fire", "box": {"centre": [10, 1, 2], "size": [4, 2, 6]}, "area": "fire", "tags": ["hot"]}])"));
  const SurfacePoint door = world.nearest({10, 0, 2}).value();
  EXPECT_EQ(door.area, "fire");
  EXPECT_EQ(door.tags, (Tags{"hot", "locked"}));
  EXPECT_EQ(world.find_path(west, east, {.avoid = {"locked"}}).status, PathStatus::unreachable);
  EXPECT_FALSE(world.reachable(west, east, {.avoid = {"locked"}}));

  const Path path = world.find_path(west, east, {.costs = {{"fire", 2}}});
  EXPECT_NEAR(path.cost, 18 + 4, 1e-3);
  EXPECT_FALSE(world.check_path(path, {.avoid = {"locked"}}));
  EXPECT_EQ(parse_edits(edits_to_json(world.edits())), world.edits());

  world.remove("door");
  EXPECT_TRUE(world.find_path(west, east, {.avoid = {"locked"}}));
}

TEST(Tags, AMarkOfTagsAloneKeepsTheAreaType) {
  World world(corridor());
  world.add("bog", across(10, 4), "mud");
  world.add("dark", across(12, 2), "", {"dark"});
  EXPECT_EQ(world.nearest({11.5, 0, 2}).value().area, "mud");
  EXPECT_EQ(world.nearest({12.5, 0, 2}).value().area, "ground");
  EXPECT_NEAR(world.find_path(west, east, {.costs = {{"mud", 3}}}).cost, 18 + 8, 1e-3);
}

TEST(Tags, NoMarkOpensWhatDetourHasShut) {
  World world(import_file(test::source_dir() / "tests/faults/formats/flags0.bin").meshes);
  world.add("fire", across(6, 20), "fire");
  EXPECT_EQ(world.nearest(west).value().area, "fire");
  EXPECT_EQ(world.find_path(west, {11, 0, 2}).status, PathStatus::unreachable);
}

TEST(Tags, AQueryRequiresAllThatItNames) {
  World world(corridor());
  world.add("lamps", across(5, 10), "", {"lit"});
  world.add("roof", across(3, 6), "", {"dry"});
  EXPECT_TRUE(world.reachable(west, {9, 0, 2}, {.require = {"lit"}}));
  EXPECT_FALSE(world.reachable(west, {9, 0, 2}, {.require = {"lit", "dry"}}));
  EXPECT_NEAR(world.raycast(west, east, {.require = {"lit"}}).value().end.position.x, 10, 1e-4);
  for (const SurfacePoint& point : world.random_points(20, {.require = {"lit", "dry"}})) {
    EXPECT_LT(point.position.x, 6.001);
  }
}

TEST(Tags, ALinkIsBannedByItsOwn) {
  World world(corridor());
  world.add("lift", shape::Link{west, east, true, 1}, "", {"staff"});
  EXPECT_EQ(world.find_path(west, east).links.at(0).tags, Tags{"staff"});
  EXPECT_TRUE(world.find_path(west, east, {.avoid = {"staff"}}).links.empty());
}

TEST(Tags, AQuerySaysWhichOfItsBansTheWorldDoesNotHave) {
  World world(corridor());
  world.add("door", across(10, 1), "wood", {"locked"});
  const PathOptions right{.costs = {{"wood", infinity}, {"road", 2}}, .avoid = {"locked"}};
  EXPECT_TRUE(world.find_path(west, east, right).warnings.empty());

  const Path path =
      world.find_path(west, east, {.costs = {{"wod", infinity}}, .avoid = {"lokced"}});
  ASSERT_EQ(path.warnings.size(), 2);
  EXPECT_SAYS(path.warnings[0], "did you mean \"wood\"?");
  EXPECT_SAYS(path.warnings[1], "did you mean \"locked\"?");
  EXPECT_SAYS(world.warnings_for({.require = {"lit"}}).at(0), "requires the tag \"lit\"");
  world.remove("door");
  EXPECT_EQ(world.find_path(west, east, right).warnings.size(), 2);
}

TEST(Tags, AreBakedFromVolumesAndLinksAndSaved) {
  levels::Builder builder;
  builder.floor({0, 0, 20, 4});
  const BakeResult baked = test::checked_bake(
      builder.finish(), {R"(volumes=[{box={centre=[10,0,2],size=[1,1,6]},tags=["locked"]},
                   {box={centre=[10,0,2],size=[4,1,6]},area="mud",tags=["wet"]},
                   {box={centre=[50,0,2],size=[4,1,6]},tags=["far"]}])",
                         R"(links=[{from=[1,0,2],to=[19,0,2],tags=["staff"],blockable=true}])"});
  ASSERT_EQ(baked.warnings.size(), 1);
  EXPECT_SAYS(baked.warnings[0], "no volume with the tag \"far\"");

  const test::ScratchDir dir;
  baked.meshes.save(dir / "tagged.navkiln");
  const MeshSet loaded = MeshSet::load(dir / "tagged.navkiln");
  EXPECT_EQ(summarize(*loaded.mesh()).hash, summarize(*baked.meshes.mesh()).hash);
  EXPECT_EQ(loaded.mesh()->links, baked.meshes.mesh()->links);
  const World world(loaded);
  EXPECT_EQ(world.nearest({10, 0, 2}).value().tags, (Tags{"locked", "wet"}));
  EXPECT_EQ(world.nearest({10, 0, 2}).value().area, "mud");
  EXPECT_TRUE(world.reachable(west, east, {.avoid = {"locked"}}));
  EXPECT_FALSE(world.reachable(west, east, {.avoid = {"locked", "staff"}}));
}

TEST(Tags, TooManyCombinationsAreRefusedAndChangeNothing) {
  World world(corridor());
  std::vector<WorldEdit> edits;
  for (int i = 0; i < 16; ++i) {
    const std::string name = std::to_string(i);
    edits.push_back({"x" + name, across(9 + i * 0.5, 0.4), "", {"x" + name}});
    edits.push_back(
        {"z" + name, shape::Box{{14, 0, 0.1 + i * 0.25}, {12, 1, 0.1}}, "", {"z" + name}});
  }
  EXPECT_SAYS(test::error_of([&] { world.apply(edits); }), "256th");
  EXPECT_EQ(world.version(), 0);
  EXPECT_SAYS(test::error_of([] {
                parse_edits(R"([{"add": "a", "tags": [],
      "box": {"centre": [0, 0, 0], "size": [1, 1, 1]}}])");
              }),
              "tags is empty");
}

// Such a planner searches a copy of the mesh, whose area types are numbered afresh.
TEST(Tags, APlannerThatDoesNotFollowEditsGetsTheRightCosts) {
  const auto planners = list_plugins("planner").plugins;
  World world(corridor());
  world.add("bog", across(4, 1), "mud");
  world.add("pond", across(12, 1), "water", {"deep"});
  world.add("bog", across(5, 1), "mud");
  int tried = 0;
  for (const InstalledPlugin& plugin : planners) {
    if (!plugin.info.has(Capability::area_costs)) continue;
    tried += plugin.info.has(Capability::follows_edits) ? 0 : 1;
    const PathOptions options{
        .costs = {{"mud", 3}}, .planner = plugin.info.name, .avoid = {"deep"}};
    EXPECT_TRUE(world.find_path(west, {9, 0, 2}, options)) << plugin.info.name;
    EXPECT_FALSE(world.find_path(west, east, options)) << plugin.info.name;
  }
  EXPECT_GT(tried, 0);
}

class RandomTags : public testing::TestWithParam<int> {};

TEST_P(RandomTags, EachPointHasThoseOfAllTheMarksOnIt) {
  levels::Random random(test::seed_from(GetParam()));
  World world(corridor());
  for (int round = 0; round < test::rounds(150); ++round) {
    WorldEdit edit{std::to_string(random.below(6)),
                   shape::Box{{random.between(0, 20), 0, random.between(0, 4)},
                              {random.between(1, 12), 1, random.between(1, 4)}}};
    if (random.chance(0.5)) edit.area = "area " + std::to_string(random.below(300));
    if (edit.area.empty() || random.chance(0.5)) edit.tags = {std::to_string(random.below(300))};
    world.apply({&edit, 1});

    const std::vector<WorldEdit> marks = world.edits();
    for (const SurfacePoint& point : world.random_points(10, {.seed = random.bits()})) {
      std::string area = "ground";
      Tags tags;
      for (const WorldEdit& mark : marks) {
        const auto& box = std::get<shape::Box>(*mark.shape);
        const Vec3 offset = point.position - box.centre;
        if (2 * std::abs(offset.x) > box.size.x || 2 * std::abs(offset.z) > box.size.z) continue;
        if (!mark.area.empty()) area = mark.area;
        tags.insert(mark.tags.begin(), mark.tags.end());
      }
      ASSERT_EQ(point.area, area) << "in round " << round;
      ASSERT_EQ(point.tags, tags) << "in round " << round;
    }
  }
  const auto mesh = world.edited_mesh().mesh;
  EXPECT_TRUE(validate(*mesh).empty());
  const World again(corridor(), {}, "default", {.edits = world.edits()});
  EXPECT_EQ(summarize(*again.edited_mesh().mesh).hash, summarize(*mesh).hash);
  EXPECT_EQ(again.edited_mesh().mesh->area_names, mesh->area_names);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomTags, testing::Range(0, 3));

}  // namespace
}  // namespace navkiln
