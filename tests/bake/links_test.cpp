#include <gtest/gtest.h>

#include <algorithm>

#include "builder.hpp"
#include "levels.hpp"
#include "support/baking.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

using Links = std::vector<Link>;

// Three platforms of 8 by 8, whose middles are at X = 4, 24 and 44.
Scene three_platforms() {
  levels::Builder builder;
  for (const double x : {0, 20, 40}) builder.floor({x, 0, x + 8, 8});
  return builder.finish();
}

TEST(GivenLinks, ReachEveryAgentAndTheStoredConfig) {
  const BakeResult result = checked_bake(
      three_platforms(),
      {"agents.big.radius=1", "costs.zipline=2",
       "links=[{name='zip', area='zipline', link={from=[4,0,4], to=[24,0,4], both_ways=false, "
       "cost=7}}, {from=[24,0,4], to=[44,0,4]}]"});
  const Links expected{{"zip", {4, 0, 4}, {24, 0, 4}, false, "zipline", 7},
                       {"link 1", {24, 0, 4}, {44, 0, 4}}};
  EXPECT_EQ(result.meshes.mesh()->links, expected);
  EXPECT_EQ(result.meshes.mesh("big")->links, expected);
  EXPECT_EQ(result.warnings, std::vector<std::string>{});

  const ScratchDir dir;
  const Config stored = Config().load(dir.write("stored.toml", result.meshes.config).string());
  EXPECT_EQ(bake_scene(three_platforms(), stored).meshes.mesh()->links, expected);
}

TEST(GivenLinks, OfALevelArePlacedLikeItAndThoseOfAConfigAreOnlyTurned) {
  Scene scene = three_platforms();
  for (Vec3& vertex : scene.vertices) vertex = Frame{Frame::Up::z}.to_level(vertex * 0.5);
  scene.links = {{"rope", {2, -2, 0}, {12, -2, 0}, true, "rope", 3}};
  const BakeResult result =
      checked_bake(scene, {"input={up='z', scale=2, mirror='x'}",
                           "links=[{name='rope', from=[-24,-4,0], to=[-44,-4,0], cost=3}]"});
  EXPECT_EQ(result.meshes.mesh()->links,
            (Links{{"rope", {-4, 0, 4}, {-24, 0, 4}, true, "rope", 6},
                   {"rope 2", {-24, 0, 4}, {-44, 0, 4}, true, "ground", 3}}));
  EXPECT_EQ(result.warnings, std::vector<std::string>{});
}

TEST(GivenLinks, OfAConfigJoinAnImport) {
  FinishedMesh mesh{.vertices = {{0, 0, 0}, {0, 0, 9}, {9, 0, 0}},
                    .faces = {{.vertices = {VertexId(0), VertexId(1), VertexId(2)}}}};
  const ImportResult result = import_mesh(
      mesh, config_with({"passes.use=jump-links", "links=[{from=[1,0,1], to=[5,0,1], area='x'}]"}));
  EXPECT_EQ(result.meshes.mesh()->links, (Links{{"link 1", {1, 0, 1}, {5, 0, 1}, true, "x"}}));
  EXPECT_SAYS(result.warnings.at(0), "jump-links adds no link");
}

TEST(GivenLinks, ThatAreWrongAreRefusedOrWarnedOf) {
  const auto error = [](const std::string& links) {
    return error_of([&] { config_with({"links=" + links}).check(); });
  };
  EXPECT_SAYS(error("[{from=[0,0,0]}]"), "to");
  EXPECT_SAYS(error("[{from=[0,0,0], to=[1,0,0], bothways=true}]"), "did you mean \"both_ways\"");
  EXPECT_SAYS(error("[{from=[0,0,0], to=[1,0,0], cost=-1}]"), "cost");
  EXPECT_SAYS(error("[{name='a', from=[0,0,0], to=[1,0,0]}, {name='a', from=[0,0,0], to=[2,0,0]}]"),
              "an earlier link");

  Scene scene = three_platforms();
  scene.links = {{"far", {4, 0, 4}, {14, 0, 4}}};
  EXPECT_SAYS(checked_bake(scene).warnings.at(0), "\"far\" ends off the mesh, at (14, 0, 4)");
  scene.links[0].to.x = infinity;
  EXPECT_SAYS(error_of([&] { checked_bake(scene); }), "finite ends");
}

TEST(Islands, KeepWhatLinksLeadToButNotWhatTheyComeFrom) {
  Scene scene = three_platforms();
  scene.links = {{"in", {4, 0, 4}, {24, 0, 4}, false}, {"on", {24, 0, 4}, {44, 0, 4}, false}};
  EXPECT_EQ(summary_of(scene, {"islands.keep=[[4,0,4]]"}).island_areas.size(), 3);
  const BakeResult result = checked_bake(scene, {"islands.keep=[[24,0,4]]"});
  EXPECT_EQ(summarize(*result.meshes.mesh()).bounds.low.x, 20.5);
  EXPECT_EQ(result.meshes.mesh()->links, Links{scene.links[1]});
  EXPECT_SAYS(result.warnings.at(0), "\"in\" is left out");
}

TEST(Islands, KeepASmallOneThatAGivenLinkEndsOn) {
  Scene scene = three_platforms();
  scene.links = {{"hop", {4, 0, 4}, {24, 0, 4}}};
  EXPECT_EQ(summary_of(scene, {"islands.min_area=100"}).island_areas.size(), 2);
}

Links jump_links(levels::Builder builder, Assignments assignments = {}, double yaw = 0) {
  assignments.emplace_back("passes.use=jump-links,islands");
  const BakeResult result =
      checked_bake(levels::placed(builder.finish(), {.yaw = yaw}), assignments);
  EXPECT_EQ(result.warnings, std::vector<std::string>{});
  Links links = result.meshes.mesh()->links;
  const levels::Placement back{.yaw = -yaw};
  for (Link& link : links) std::tie(link.from, link.to) = std::pair(back(link.from), back(link.to));
  return links;
}

// A terrace whose brink runs along X = 10, for 12 units.
levels::Builder terrace(double height) {
  levels::Builder builder;
  builder.floor({10, 0, 20, 12});
  builder.box({5, 0, 6}, {10, height, 12});
  return builder;
}

// The gap begins at X = 10.
levels::Builder two_decks(double gap) {
  levels::Builder builder;
  builder.slab(levels::Rectangle{0, 0, 10, 12}.at(0));
  builder.slab(levels::Rectangle{10 + gap, 0, 20, 12}.at(0));
  return builder;
}

class JumpLinks : public testing::TestWithParam<double> {
 protected:
  static Links links_of(const levels::Builder& builder, const Assignments& assignments = {}) {
    return jump_links(builder, assignments, GetParam());
  }
};

TEST_P(JumpLinks, DropOneWayFromALedgeAtTheirSpacing) {
  for (const char* radius : {"agent.radius=0.5", "agent.radius=0", "agent.radius=0.8"}) {
    const Links links = links_of(terrace(2.5), {radius, "costs.drop=2", "costs.jump=2"});
    EXPECT_GE(links.size(), 2) << radius;
    EXPECT_LE(links.size(), 4) << radius;
    for (const Link& link : links) {
      EXPECT_FALSE(link.both_ways);
      EXPECT_EQ(link.area, "drop");
      EXPECT_NEAR(link.from.y - link.to.y, 2.5, 0.11);
      EXPECT_TRUE(link.from.x < 10.01 && link.to.x > 10);
    }
  }
  EXPECT_EQ(links_of(terrace(4.5)), Links{});
  EXPECT_NE(links_of(terrace(4.5), {"passes.jump-links.max_drop=5"}), Links{});
}

TEST_P(JumpLinks, CrossAShortGapBothWays) {
  for (const double gap : {0.8, 2.0}) {
    const Links links = links_of(two_decks(gap));
    EXPECT_GE(links.size(), 2) << gap;
    EXPECT_LE(links.size(), 4) << gap;
    for (const Link& link : links) EXPECT_TRUE(link.both_ways && link.area == "jump");
  }
  EXPECT_EQ(links_of(two_decks(3)), Links{});
}

TEST_P(JumpLinks, PassThroughNoWallRailingCeilingOrVolume) {
  levels::Builder walled;
  walled.floor({0, 0, 20, 12});
  walled.face({{10, 0, 0}, {10, 3, 0}, {10, 3, 12}, {10, 0, 12}});
  EXPECT_EQ(links_of(walled), Links{});

  levels::Builder railed = terrace(2.5);
  railed.box({9.9, 3.4, 6}, {0.05, 0.05, 12});
  EXPECT_EQ(links_of(railed), Links{});

  levels::Builder roofed = two_decks(1.5);
  roofed.slab(levels::Rectangle{0, 0, 20, 12}.at(2.4));
  EXPECT_EQ(links_of(roofed), Links{});
  EXPECT_NE(links_of(roofed, {"passes.jump-links.lift=0.1"}), Links{});

  levels::Builder open;
  open.floor({-10, -10, 10, 10});
  EXPECT_EQ(links_of(open, {"volumes=[{box={centre=[0,1,0], size=[0.2,2,40]}}]"}), Links{});
}

TEST_P(JumpLinks, FindTheOpeningInARailing) {
  levels::Builder builder = terrace(2.5);
  builder.box({9.9, 2.5, 3.5}, {0.1, 1, 7});
  builder.box({9.9, 2.5, 10.4}, {0.1, 1, 3.2});
  const Links links = links_of(builder);
  ASSERT_EQ(links.size(), 1);
  EXPECT_NEAR(links[0].from.z, 7.9, 0.6);
}

TEST_P(JumpLinks, AreLeftOutWhereWalkingIsAboutAsShort) {
  levels::Builder builder = two_decks(1.5);
  builder.slab(levels::Rectangle{10, 0, 11.5, 3}.at(0));
  const auto nearest_to_bridge = [](const Links& links) {
    double least = infinity;
    for (const Link& link : links) least = std::min(least, link.from.z);
    return least;
  };
  const double usual = nearest_to_bridge(links_of(builder));
  EXPECT_TRUE(usual > 4.5 && usual < 12) << usual;
  EXPECT_EQ(links_of(builder, {"passes.jump-links.min_detour=20"}), Links{});
}

TEST_P(JumpLinks, GoWithTheTableTopThatTheyStartOn) {
  levels::Builder builder;
  builder.floor({0, 0, 12, 12});
  builder.box({6, 0, 6}, {2.6, 1, 2.6});
  EXPECT_NE(links_of(builder, {"islands.min_area=0"}), Links{});
  EXPECT_EQ(links_of(builder), Links{});
}

INSTANTIATE_TEST_SUITE_P(AtAnyAngle, JumpLinks, testing::Values(0.0, 27.0));

TEST(JumpLinksOfATown, DependNeitherOnThreadsNorOnTheOrderOfTriangles) {
  const Scene scene = levels::town(60, 1).scene;
  const Config config = config_with({"passes.use=jump-links"});
  const Links links = bake_scene(scene, config, {.threads = 1}).meshes.mesh()->links;
  EXPECT_NE(links, Links{});
  EXPECT_EQ(bake_scene(levels::shuffled(scene, 1), config).meshes.mesh()->links, links);
}

}  // namespace
}  // namespace navkiln::test
