// Places, tags and links over HTTP, and the limit on carving.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "rooms.hpp"

namespace navkiln::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

const std::string game = "/v1/maps/rooms/instances/game";
const Json west = {3, 0, 3};
const Json east = {17, 0, 3};

class Answers : public testing::Test {
 protected:
  void SetUp() override { start({}); }

  void start(const server::Limits& limits, const MeshSet& meshes = two_rooms()) {
    server.emplace(server::ServerOptions{.limits = limits}).put_map("rooms", meshes);
    call("PUT", "", "");
  }
  server::Reply call(const std::string& method, const std::string& route, const std::string& body) {
    return server->answer({method, game + route, body, "localhost"});
  }
  Json ask(const std::string& query, const Json& body) {
    const server::Reply reply = call("POST", "/" + query, body.dump());
    EXPECT_EQ(reply.status, 200) << reply.body;
    return body_of(reply);
  }
  Json path_across(Json options = Json::object()) {
    options["from"] = west;
    options["to"] = east;
    return ask("path", options);
  }
  void edit(const std::string& list) { ask("edits", Json::parse(list)); }

  std::optional<server::Server> server;
};

TEST_F(Answers, KeepToTheirStoreyUnderAnObstacleOfTheMap) {
  levels::Builder builder;
  builder.floor({0, 0, 16, 16});
  builder.box({8, 2.4, 8}, {16, 0.2, 16});
  const WorldEdit crate{"crate", shape::Box{{8, 3.2, 8}, {4, 1, 4}}};
  server->put_map("rooms", bake_scene(builder.finish(), {}).meshes, {}, {.edits = {crate}});
  const Json under = {{"point", {8, 2.6, 8}}, {"snap", {3, 4}}};
  EXPECT_NEAR(ask("nearest", under)["point"][1], 2.6, 0.11);
  EXPECT_NEAR(ask("nearest", under)["snapped"], 2.5, 0.11);
  EXPECT_EQ(body_of(call("GET", "", "")), Json::array());

  edit(R"([{"remove": "crate"}])");
  EXPECT_LT(ask("nearest", under)["snapped"], 0.11);
  EXPECT_EQ(body_of(call("GET", "", "")), Json::parse(R"([{"remove": "crate"}])"));
}

TEST_F(Answers, ListTheRemovalOfALinkThatOnlyOneAgentHas) {
  start({}, two_rooms({"agents.rat.radius=0.2",
                       R"(links=[{name="pipe", from=[3,0,3], to=[17,0,3], agents=["rat"]}])"}));
  edit(R"([{"add": "a", "link": {"from": [3, 0, 3], "to": [4, 0, 3]}}, {"remove": "pipe"}])");
  edit(R"([{"remove": "a"}])");
  EXPECT_EQ(body_of(call("GET", "", "")), Json::parse(R"([{"remove": "pipe"}])"));
}

TEST_F(Answers, SayHowFarEachEndMovedAndWhereTo) {
  const Json above = {3, 1, 3};
  const Json path = ask("path", {{"from", above}, {"to", {99, 0, 3}}});
  EXPECT_NEAR(path["snapped"][0], 1, 1e-9);
  EXPECT_TRUE(path["snapped"][1].is_null());
  const Json nearest = ask("nearest", {{"point", above}});
  EXPECT_EQ(path["ends"][0], (Json{{"point", nearest["point"]}, {"polygon", nearest["polygon"]}}));
  EXPECT_EQ(path["ends"][1], (Json{{"point", {99, 0, 3}}}));
  EXPECT_NEAR(nearest["snapped"], 1, 1e-9);
  for (const char* query : {"move", "raycast"}) {
    EXPECT_NEAR(ask(query, {{"from", above}, {"to", east}})["snapped"], 1, 1e-9);
  }
}

TEST_F(Answers, CanBeSentBackAsPlaces) {
  const Json stride = ask("move", {{"from", west}, {"to", east}, {"avoid", {"unknown"}}});
  ASSERT_TRUE(stride.contains("wall") && stride.contains("warnings"));
  for (const Json& place : {stride, ask("nearest", {{"point", west}}), path_across()["ends"][1],
                            ask("random", {{"seed", 1}})["places"][0]}) {
    const Json here = {{"point", place["point"]}, {"polygon", place["polygon"]}};
    const Json both = {{"from", place}, {"to", place}};
    EXPECT_EQ(ask("path", both)["ends"], Json::array({here, here}));
    EXPECT_EQ(ask("paths", {{"queries", {both}}})["results"][0]["ends"], Json::array({here, here}));
    EXPECT_EQ(ask("path", {{"from", place}, {"goals", {east}}})["ends"][0], here);
    EXPECT_EQ(ask("nearest", {{"point", place}})["polygon"], place["polygon"]);
    for (const char* query : {"move", "raycast"}) {
      EXPECT_EQ(ask(query, {{"from", place}, {"to", west}})["snapped"], 0);
    }
  }
}

TEST_F(Answers, APlaceOnABorderKeepsItsPolygonAndAWrongOneIsSnapped) {
  edit(R"([{"add": "bog", "area": "mud", "box": {"centre": [5, 0, 5], "size": [2, 2, 2]}}])");
  for (const auto& [x, area] : {std::pair{3.999, "ground"}, {4.001, "mud"}}) {
    Json place = ask("nearest", {{"point", {x, 0, 5}}});
    place["point"] = {4, 0, 5};
    EXPECT_EQ(ask("nearest", {{"point", place}})["area"], area);
    place["polygon"] = 4'000'000'000;
    EXPECT_EQ(ask("nearest", {{"point", place}}), ask("nearest", {{"point", place["point"]}}));
  }
}

TEST_F(Answers, TagsAddUpAndQueriesAvoidOrRequireThem) {
  edit(R"([{"add": "lock", "tags": ["locked"], "box": {"centre": [10, 1, 5], "size": [1, 3, 4]}},
           {"add": "blaze", "tags": ["fire"], "box": {"centre": [10, 1, 5], "size": [3, 3, 4]}}])");
  const Json door = {10, 0, 5};
  EXPECT_EQ(ask("nearest", {{"point", door}})["tags"], Json::array({"fire", "locked"}));
  EXPECT_EQ(ask("nearest", {{"point", west}})["tags"], Json::array());
  EXPECT_EQ(path_across()["status"], "ok");
  EXPECT_EQ(path_across({{"avoid", {"locked"}}})["status"], "unreachable");
  EXPECT_EQ(path_across({{"require", {"fire"}}})["status"], "off_mesh");
  EXPECT_EQ(ask("raycast", {{"from", {3, 0, 5}}, {"to", door}, {"avoid", {"locked"}}})["tags"],
            Json::array({"fire"}));
  EXPECT_EQ(ask("nearest", {{"point", {8, 0, 5}}, {"require", {"fire"}}})["tags"],
            Json::array({"fire"}));
  EXPECT_EQ(ask("random", {{"require", {"locked"}}})["places"][0]["tags"],
            Json::array({"fire", "locked"}));
}

TEST_F(Answers, EachWarnsOfANameThatTheWorldLacks) {
  const Json ends = {{"from", west}, {"to", east}};
  for (auto [query, body] : {std::pair{"path", ends},
                             {"move", ends},
                             {"raycast", ends},
                             {"paths", {{"queries", {ends}}}},
                             {"nearest", {{"point", {99, 0, 0}}}},
                             {"random", Json::object()}}) {
    EXPECT_FALSE(ask(query, body).contains("warnings")) << query;
    body["avoid"] = {"lockd"};
    body["costs"] = {{"lava", "inf"}};
    EXPECT_THAT(ask(query, body)["warnings"].dump(),
                testing::AllOf(HasSubstr("lockd"), HasSubstr("lava")))
        << query;
  }
}

TEST_F(Answers, ALinkHasTagsAgentsAndMayBeBlocked) {
  edit(R"([{"add": "hop", "tags": ["magic"], "link": {"from": [7, 0, 3], "to": [13, 0, 3],
            "agents": ["ogre"], "blockable": true}}])");
  EXPECT_EQ(path_across()["links"], Json::array());
  EXPECT_EQ(path_across({{"agent", "ogre"}})["links"][0]["tags"], Json::array({"magic"}));
  EXPECT_EQ(path_across({{"agent", "ogre"}, {"avoid", {"magic"}}})["status"], "unreachable");
  const Json kept = body_of(call("GET", "", ""))[0];
  EXPECT_EQ(kept["link"]["agents"], Json::array({"ogre"}));
  EXPECT_EQ(kept["link"]["blockable"], true);
  edit(R"([{"add": "gate", "box": {"centre": [10, 2, 3], "size": [0.4, 9, 2]}}])");
  EXPECT_EQ(path_across({{"agent", "ogre"}})["status"], "unreachable");
}

std::string round_marks(int count) {
  Json list = Json::array();
  for (int mark = 0; mark < count; ++mark) {
    Json outline = Json::array();
    for (int corner = 0; corner < 256; ++corner) {
      const double angle = corner * std::numbers::pi / 128;
      outline.push_back({4 + 0.02 * mark + 3 * std::cos(angle), 5 + 3 * std::sin(angle)});
    }
    list.push_back({{"add", fmt::format("mark {}", mark)},
                    {"area", fmt::format("type {}", mark)},
                    {"prism", {{"outline", outline}, {"bottom", -1}, {"top", 1}}}});
  }
  return list.dump();
}

TEST_F(Answers, AListOfEditsThatTakesTooMuchCarvingIsRefusedWhole) {
  EXPECT_EQ(refusal_in(call("POST", "/edits", round_marks(80))), "413 edits carving");
  EXPECT_EQ(call("GET", "", "").body, "[]");
  EXPECT_EQ(call("POST", "/edits", round_marks(2)).status, 200);
  start({.carving = 100});
  EXPECT_EQ(refusal_in(call("PUT", "", round_marks(1))), "413 edits carving");
}

}  // namespace
}  // namespace navkiln::test
