#include <gtest/gtest.h>

#include <navkiln/navkiln.hpp>

#include "builder.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln {
namespace {

std::filesystem::path fault(const std::string& name) {
  return test::source_dir() / "tests/faults/queries" / name;
}

MeshSet with_jumps(const std::string& level, test::Assignments more = {}) {
  more.emplace_back("passes.use=islands,jump-links");
  return bake({fault(level)}, test::config_with(more)).meshes;
}

constexpr Vec3 near_side{2, 0, 2};
constexpr Vec3 far_side{20, 0, 2};

TEST(Flights, AGateBlocksAJumpWhileItStands) {
  const MeshSet meshes = with_jumps("gap.obj", {"passes.jump-links.jump_area=leap"});
  World world(meshes);
  const Path before = world.find_path(near_side, far_side);
  ASSERT_EQ(before.links.size(), 1);
  const std::vector<WorldEdit> gate = read_edits(fault("gate.json"));
  world.apply(gate);
  EXPECT_EQ(world.find_path(near_side, far_side).status, PathStatus::unreachable);
  EXPECT_FALSE(world.check_path(before));
  const AppliedEdits for_good = apply_edits(meshes, gate);
  EXPECT_FALSE(World(for_good.meshes).reachable(near_side, far_side));
  EXPECT_SAYS(for_good.warnings.at(0), "an obstacle shuts it");

  world.add("second gate", *gate.at(0).shape);
  world.remove("gate");
  EXPECT_FALSE(world.reachable(near_side, far_side));
  world.remove("second gate");
  EXPECT_TRUE(world.check_path(before));
}

TEST(Flights, NothingBlocksATeleporter) {
  World world(bake({fault("gap.obj")}).meshes);
  world.apply(read_edits(fault("gate.json")));
  shape::Link link{{8, 0, 2}, {13, 0, 2}};
  EXPECT_TRUE(world.add("way", link).warnings.empty());
  EXPECT_TRUE(world.reachable(near_side, far_side));

  EXPECT_SAYS(world.add("way", link, "Jump").warnings.at(0), "passes through an obstacle");
  EXPECT_FALSE(world.reachable(near_side, far_side));
  link.blockable = false;
  world.add("way", link, "jump");
  EXPECT_TRUE(world.reachable(near_side, far_side));
  link.blockable = true;
  world.add("way", link);
  EXPECT_FALSE(world.reachable(near_side, far_side));
  EXPECT_EQ(parse_edits(edits_to_json(world.edits())), world.edits());
  world.remove("gate");
  EXPECT_TRUE(world.reachable(near_side, far_side));
}

TEST(Flights, PassWhatIsBelowAboveOrBesideThem) {
  World world(with_jumps("gap.obj"));
  world.add("in the pit", shape::Box{{10.75, -1, 2}, {0.2, 2.4, 6}});
  world.add("beam", shape::Box{{10.75, 3, 2}, {0.2, 0.4, 6}});
  world.add("post", shape::Cylinder{{10.75, 0, 5}, 0.2, 3});
  world.add("smoke", shape::Box{{10.75, 0, 2}, {0.2, 6, 6}}, "smoke");
  EXPECT_TRUE(world.reachable(near_side, far_side));
  world.add("beam", shape::Box{{10.75, 1.8, 2}, {0.2, 0.4, 6}});
  EXPECT_FALSE(world.reachable(near_side, far_side));
}

TEST(Flights, ARailingBlocksADrop) {
  World world(with_jumps("drops_v1.obj"));
  const Vec3 top{47, 1.5, 6};
  ASSERT_TRUE(world.reachable(top, near_side));
  // Each hangs in the air past the brink, clear of both ends.
  for (const double side : {-2.1, 2.1}) {
    const Vec3 rail = top + Vec3{0, 1, 0};
    world.add("x" + std::to_string(side), shape::Box{rail + Vec3{side, 0, 0}, {0.05, 0.2, 5}});
    world.add("z" + std::to_string(side), shape::Box{rail + Vec3{0, 0, side}, {5, 0.2, 0.05}});
  }
  EXPECT_EQ(world.find_path(top, near_side).status, PathStatus::unreachable);
}

TEST(Flights, AVolumeOfTheBakeBlocksAJumpButNoTeleporter) {
  const BakeResult baked = test::checked_bake(
      read_scene({fault("gap.obj")}),
      {"volumes=[{box={centre=[10.75,2,2], size=[0.2,6,6]}}]",
       R"(links=[{name="leap", from=[9,0,2], to=[13,0,2], area="jump"}, {name="beam", from=[8,0,2], to=[14,0,2]}])"});
  ASSERT_EQ(baked.meshes.mesh()->links.size(), 1);
  EXPECT_EQ(baked.meshes.mesh()->links[0].name, "beam");
  EXPECT_SAYS(baked.warnings.front(), R"(the link "leap" passes through a volume)");
}

TEST(LinkEnds, DoNotFallToTheGroundBelow) {
  const BakeResult baked = bake({fault("catwalk.obj")}, Config().load(fault("catwalk.toml")));
  ASSERT_EQ(baked.warnings.size(), 1);
  EXPECT_SAYS(baked.warnings[0], R"("zip" ends off the mesh of the agent "ogre")");
  EXPECT_EQ(baked.meshes.mesh()->links.size(), 1);
  EXPECT_TRUE(baked.meshes.mesh("ogre")->links.empty());

  World ogre(baked.meshes, {}, "ogre");
  const shape::Link zip{{6, 3.5, 10}, {24, 3.5, 10}, true, 2};
  EXPECT_SAYS(ogre.add("zip", zip).warnings.at(0), "off the mesh");
  EXPECT_TRUE(ogre.find_path({3, 0, 10}, {27, 0, 10}).links.empty());
}

TEST(LinkEnds, ReachTheMeshFromACornerAndFromTheAgentsMiddle) {
  World world(bake({fault("gap.obj")}).meshes);
  EXPECT_TRUE(world.add("way", shape::Link{{10, 1, 4}, {11.5, -0.3, 0}}).warnings.empty());
  EXPECT_TRUE(world.reachable(near_side, far_side));
}

TEST(LinkAgents, AloneTakeIt) {
  const auto bake_for = [](const std::string& agents) {
    return bake({fault("gap.obj")},
                test::config_with({"agents.cat.radius=0.3",
                                   "links=[{from=[8,0,2],to=[13,0,2],agents=" + agents + "}]"}));
  };
  const BakeResult baked = bake_for(R"(["cat"])");
  EXPECT_TRUE(baked.warnings.empty());
  EXPECT_TRUE(World(baked.meshes, {}, "cat").reachable(near_side, far_side));
  World person(baked.meshes);
  EXPECT_FALSE(person.reachable(near_side, far_side));
  EXPECT_SAYS(test::error_of([&] { bake_for(R"(["cta"])"); }), "did you mean \"cat\"?");

  const auto rope = [](const std::string& agent) {
    return parse_edits(
        R"([{"add": "rope", "link": {"from": [8, 0, 1], "to": [13, 0, 1], "agents": [")" + agent +
        "\"]}}]");
  };
  EXPECT_TRUE(person.apply(rope("cat")).warnings.empty());
  EXPECT_FALSE(person.reachable(near_side, far_side));
  EXPECT_EQ(person.edits(), rope("cat"));
  person.apply(rope("default"));
  EXPECT_TRUE(person.reachable(near_side, far_side));
  EXPECT_SAYS(test::error_of([&] { person.apply(rope("dog")); }), "who has no mesh");

  const MeshSet edited = apply_edits(baked.meshes, rope("cat")).meshes;
  EXPECT_EQ(edited.mesh("cat")->links.size(), 2);
  EXPECT_TRUE(edited.mesh()->links.empty());
  const std::vector<WorldEdit> removal{{"rope"}};
  EXPECT_EQ(apply_edits(edited, removal).meshes.mesh("cat")->links.size(), 1);
}

TEST(LinkNames, StayWhenTheLevelChangesElsewhere) {
  const std::vector<Link> before = with_jumps("drops_v1.obj").mesh()->links;
  const std::vector<Link> after = with_jumps("drops_v2.obj").mesh()->links;
  ASSERT_FALSE(before.empty());
  ASSERT_GT(after.size(), before.size());
  for (const Link& link : before) {
    EXPECT_NE(std::find(after.begin(), after.end(), link), after.end()) << link.name;
  }
}

TEST(LinkNames, StayWhenTheLevelGrowsPastItsLowCorner) {
  const auto names_with = [](std::optional<Vec3> prop) {
    levels::Builder builder;
    builder.floor({0, 0, 60, 40});
    builder.box({22, 0, 16}, {18, 1.5, 12}, 20);
    if (prop) builder.box(*prop, {1, 1, 1});
    const BakeResult baked =
        test::checked_bake(builder.finish(), {"passes.use=jump-links,islands"});
    std::set<std::string> names;
    for (const Link& link : baked.meshes.mesh()->links) names.insert(link.name);
    return names;
  };
  const std::set<std::string> names = names_with(std::nullopt);
  ASSERT_GT(names.size(), 8);
  for (const Vec3 prop : {Vec3{-9.3, 0, -17.1}, Vec3{-300.6, -40, 5}, Vec3{90, 0, -11}}) {
    EXPECT_EQ(names_with(prop), names);
  }
}

TEST(LinkNames, OfALevelsOwnLinksComeFromTheirPlaces) {
  Scene scene = read_scene({fault("gap.obj")});
  scene.links = {{"", {8, 0, 1}, {13, 0, 1}},
                 {"rope", {8, 0, 2}, {13, 0, 2.5}},
                 {"rope", {8, 0, 3}, {13, 0, 3}}};
  const auto mesh = test::checked_bake(scene, {"links=[{from=[7,0,2],to=[14,0,2]}]"}).meshes.mesh();
  std::vector<std::string> names;
  for (const Link& link : mesh->links) names.push_back(link.name);
  EXPECT_EQ(names, (std::vector<std::string>{"link 8,0,1 to 13,0,1", "rope", "rope 8,0,3 to 13,0,3",
                                             "link 1"}));
}

}  // namespace
}  // namespace navkiln
