#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "builder.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"

namespace navkiln {
namespace {

using nlohmann::json;

// Two rooms, 20 and 10 long, with a deck over the first.
class Diff : public test::Shell {
 protected:
  void SetUp() override {
    levels::Builder builder;
    builder.part("floor");
    builder.floor({0, 0, 30, 10});
    builder.part("deck");
    builder.floor({2, 2, 8, 8}, 4);
    builder.wall({20, 0, 0}, {20, 0, 10}, 3, {{.along = 5}});
    dir.write("rooms.obj", levels::to_obj(builder.finish()));
    ASSERT_EQ(run("navkiln bake rooms.obj -o old.navkiln"), 0) << output;
  }

  json changes(const std::string& bake_options,
               const std::string& order = "old.navkiln new.navkiln") {
    EXPECT_EQ(run("navkiln bake rooms.obj -o new.navkiln " + bake_options), 0) << output;
    EXPECT_EQ(run("navkiln diff --json " + order), 1) << output;
    return json::parse(output)["agents"][0];
  }

  int path_between(const json& parting, const std::string& mesh) {
    const auto text = [](const json& point) {
      return point.dump().substr(1, point.dump().size() - 2);
    };
    return run(fmt::format("navkiln path {} --from {} --to {}", mesh, text(parting["from"]),
                           text(parting["to"])));
  }
};

TEST_F(Diff, OfEqualMeshesIsNoneWhateverTheirConfigs) {
  EXPECT_EQ(run("navkiln bake rooms.obj -o new.navkiln --set world.rebake=true\n"
                "navkiln diff old.navkiln new.navkiln"),
            0);
  EXPECT_SAYS(output, "agent default: the same");
}

TEST_F(Diff, TellsWhereADoorClosedAndWhatThatCutOff) {
  const std::string shut = "--set 'volumes=[{box={centre=[20,1,5], size=[1,2,4]}}]'";
  const json diff = changes(shut);
  EXPECT_NEAR(diff["ground"]["removed"].get<double>() - diff["ground"]["added"].get<double>(),
              diff["old"]["area"].get<double>() - diff["new"]["area"].get<double>(), 1e-4);
  EXPECT_NEAR(diff["places"][0]["bounds"][0][0].get<double>(), 19, 0.2);
  EXPECT_NEAR(diff["places"][0]["bounds"][1][0].get<double>(), 21, 0.2);
  ASSERT_EQ(diff["disconnected"].size(), 1);
  EXPECT_NEAR(diff["disconnected"][0]["area"].get<double>(), 78, 2);
  EXPECT_EQ(path_between(diff["disconnected"][0], "old.navkiln"), 0);
  EXPECT_EQ(path_between(diff["disconnected"][0], "new.navkiln"), 1);

  const json back = changes(shut, "new.navkiln old.navkiln");
  EXPECT_EQ(back["connected"].size(), 1);
  EXPECT_TRUE(back["disconnected"].empty());

  EXPECT_EQ(run("navkiln diff old.navkiln new.navkiln -o changes.svg"), 1);
  EXPECT_SAYS(output, "no longer connected");
  EXPECT_SAYS(test::read_text(dir / "changes.svg"), "cut off");
}

TEST_F(Diff, IsNotMisledByOtherPolygonsOfTheSameGround) {
  const json diff = changes("--set merge.use=none");
  EXPECT_TRUE(diff["places"].empty());
  EXPECT_TRUE(diff["disconnected"].empty());
}

TEST_F(Diff, SeesAnAreaTypeOnOneStoreyAndABump) {
  const json painted = changes("--set 'areas.wood=[\"deck\"]'");
  EXPECT_NEAR(painted["ground"]["changed"].get<double>(), 25, 1);
  EXPECT_EQ(painted["places"][0]["bounds"][0][1], 4);

  dir.write(
      "bump.obj",
      "v 11 0 3\nv 11 0 7\nv 15 0 7\nv 15 0 3\nv 13 0.8 5\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
  EXPECT_GT(changes("bump.obj")["ground"]["changed"], 0);
}

TEST_F(Diff, CountsAOneWayLinkThatIsGone) {
  const json diff =
      changes("--set 'links=[{name=\"drop\", from=[5,4,5], to=[12,0,5], both_ways=false}]'",
              "new.navkiln old.navkiln");
  EXPECT_EQ(diff["links"]["removed"], json({"drop"}));
  ASSERT_EQ(diff["disconnected"].size(), 1);
  EXPECT_EQ(diff["disconnected"][0]["from"][1], 4);
}

TEST_F(Diff, NamesAnAgentThatOnlyOneFileHas) {
  EXPECT_EQ(changes("--set agents.ogre.radius=1")["same"], true);
  EXPECT_EQ(run("navkiln diff old.navkiln new.navkiln"), 1);
  EXPECT_SAYS(output, "agent ogre: only in the new file");
  EXPECT_EQ(run("navkiln diff old.navkiln new.navkiln -o changes.obj"), 2);
}

}  // namespace
}  // namespace navkiln
