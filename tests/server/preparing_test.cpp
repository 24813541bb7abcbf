// Planners that take long, or much memory, to prepare.
#include <gmock/gmock.h>

#include <deque>
#include <navkiln/stages/planner.hpp>
#include <navkiln/world.hpp>
#include <thread>

#include "client.hpp"
#include "rooms.hpp"

namespace navkiln::test {
namespace {

using server::Reply;
using testing::HasSubstr;

constexpr std::size_t megabyte = 1 << 20;

// It prepares for as long as the test says, and then finds no path.
class Slow final : public Planner, public PreparedPlanner, public Searcher {
 public:
  struct Script {
    std::atomic<int> begun = 0;
    std::atomic<bool> may_end = true;
    bool heeds_cancelling = true;
    bool fails = false;
    std::size_t bytes = 0;
  };
  static inline Script* script = nullptr;

  static PluginInfo describe() { return {.name = "slow", .summary = "For tests"}; }

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& context) const override {
    ++script->begun;
    request.declare_memory(script->bytes);
    while (!script->may_end) {
      if (script->heeds_cancelling) context.stop_if_cancelled();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    if (script->fails) throw Error("this mesh is too hard");
    return std::make_unique<Slow>();
  }
  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<Slow>();
  }
  void search(const SearchRequest&, Route&, Context&) override {}
};

const std::string rooms = "/v1/maps/rooms";
const std::string crate =
    R"([{"add": "crate", "cylinder": {"base": [5, 0, 8], "radius": 0.3, "height": 1}}])";

std::string path_by(const std::string& planner, const std::string& place = rooms) {
  return request_text(
      "POST " + place + "/path",
      fmt::format(R"({{"from": [3, 0, 3], "to": [17, 0, 3], "planner": "{}"}})", planner));
}

class Preparing : public testing::Test {
 protected:
  void start(const server::Limits& limits = {}, const std::string& planner = "astar") {
    Slow::script = &script;
    server.emplace(server::ServerOptions{.threads = 1, .limits = limits});
    server->put_map("rooms", two_rooms({}),
                    Config().add_plugin<Slow>().set("planner.use=" + planner));
    server->put_map("other", two_rooms({}), Config().add_plugin<Slow>());
    script.begun = 0;
    url = server->listen();
    thread = std::jthread([this] { server->run(); });
  }
  void TearDown() override {
    script.may_end = true;
    if (server) server->stop();
  }

  [[nodiscard]] Reply exchange(const std::string& bytes) const {
    return Client(url).exchange(bytes);
  }
  [[nodiscard]] Reply put(const std::string& instance, const std::string& edits = crate) const {
    return exchange(request_text("PUT " + rooms + "/instances/" + instance, edits));
  }
  void wait_for_preparations(int count) const {
    while (script.begun < count) std::this_thread::yield();
  }

  Slow::Script script;
  std::optional<server::Server> server;
  std::string url;
  std::jthread thread;
};

TEST_F(Preparing, HoldsNoQueryThreadAndIsDoneOnceForAllWhoWait) {
  start();
  script.may_end = false;
  std::deque<Client> waiting;
  for (int i = 0; i < 20; ++i) waiting.emplace_back(url).send(path_by("slow"));
  wait_for_preparations(1);
  waiting.emplace_back(url).send(path_by("slow", "/v1/maps/other"));
  wait_for_preparations(2);

  for (const char* planner : {"astar", "dijkstra", "hub-labels"}) {
    EXPECT_EQ(body_of(exchange(path_by(planner)))["status"], "ok");
    EXPECT_EQ(body_of(exchange(path_by(planner, "/v1/maps/other")))["status"], "ok");
  }
  EXPECT_EQ(put("a").status, 201);
  script.may_end = true;
  for (Client& client : waiting) EXPECT_EQ(body_of(client.receive())["status"], "unreachable");
  EXPECT_EQ(script.begun, 2);
}

TEST_F(Preparing, AWaitingRequestKeepsItsVersion) {
  start();
  ASSERT_EQ(put("a").status, 201);
  script.may_end = false;
  Client client(url);
  client.send(path_by("slow", rooms + "/instances/a"));
  wait_for_preparations(1);
  EXPECT_EQ(body_of(put("a", shut_door))["version"], 2);
  script.may_end = true;
  EXPECT_EQ(body_of(client.receive())["version"], 1);
  EXPECT_EQ(script.begun, 1);
}

TEST_F(Preparing, ForEditsHoldsUpNoOtherMapsEdits) {
  start({}, "slow");
  script.may_end = false;
  std::deque<Client> waiting;
  for (int i = 0; i < 8; ++i) {
    waiting.emplace_back(url).send(
        request_text(fmt::format("PUT {}/instances/{}", rooms, i), crate));
  }
  wait_for_preparations(2);
  EXPECT_EQ(exchange(request_text("PUT /v1/maps/other/instances/a", crate)).status, 201);
  EXPECT_EQ(put("unedited", "").status, 201);
  script.may_end = true;
  for (Client& client : waiting) EXPECT_EQ(client.receive().status, 201);
}

TEST_F(Preparing, AFailureIsRememberedAndABadRequestPreparesNothing) {
  start();
  script.fails = true;
  EXPECT_EQ(refusal_in(exchange(request_text("POST " + rooms + "/path", R"({"planner": "slow"})"))),
            "400 from");
  EXPECT_EQ(script.begun, 0);
  for (int i = 0; i < 3; ++i) {
    const Reply reply = exchange(path_by("slow"));
    EXPECT_EQ(refusal_in(reply), "400 planner");
    EXPECT_THAT(reply.body, HasSubstr("too hard"));
  }
  EXPECT_EQ(script.begun, 1);
}

TEST_F(Preparing, IsCancelledAtAStop) {
  start();
  script.may_end = false;
  Client client(url);
  client.send(path_by("slow"));
  wait_for_preparations(1);
  server->stop();
  EXPECT_EQ(client.receive().status, 503);
  thread.join();
  server.reset();  // which waits for the planner
}

TEST_F(Preparing, APlannerThatNeverAsksDoesNotHoldUpAStop) {
  start({}, "slow");
  script.may_end = false;
  script.heeds_cancelling = false;
  Client client(url);
  client.send(request_text("PUT " + rooms + "/instances/a", crate));
  wait_for_preparations(1);
  server->stop();
  EXPECT_EQ(client.receive().status, 503);
  thread.join();
  EXPECT_TRUE(server->is_preparing());
}

TEST_F(Preparing, AllMapsAndInstancesShareTheMemoryLimit) {
  script.bytes = 4 * megabyte;
  start({.prepared_mb = 10}, "slow");
  EXPECT_EQ(put("a").status, 201);
  EXPECT_EQ(put("b").status, 201);
  EXPECT_EQ(refusal_in(put("c")), "409 edits prepared_mb");
  EXPECT_EQ(put("c", "").status, 201);
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(refusal_in(exchange(path_by("slow", "/v1/maps/other"))), "409 planner prepared_mb");
  }
  EXPECT_EQ(script.begun, 4);

  // The threads that have queried an instance do not keep it.
  for (int i = 0; i < 4; ++i) {
    EXPECT_EQ(exchange(path_by("slow", rooms + "/instances/a")).status, 200);
    EXPECT_EQ(exchange(request_text("POST " + rooms + "/instances/a/path", across)).status, 200);
  }
  EXPECT_EQ(exchange(request_text("DELETE " + rooms + "/instances/a")).status, 204);
  EXPECT_EQ(exchange(path_by("slow", "/v1/maps/other")).status, 200);
  EXPECT_THAT(exchange(request_text("GET /metrics")).body,
              testing::ContainsRegex("navkiln_prepared_bytes 8[0-9]{6}\n"));
}

TEST(PreparedMemory, GridDeclaresItsCellsAndGivesThemBack) {
  const auto limit = std::make_shared<MemoryLimit>(megabyte);
  const MeshSet meshes = two_rooms({});
  const auto with_cell = [&](const std::string& cell) {
    return World(meshes, config_with({"planner.grid.cell=" + cell}));
  };
  EXPECT_THROW(with_cell("0.05").prepare("grid", {.memory = limit}), OverMemoryLimit);
  EXPECT_EQ(limit->used(), 0);
  {
    const World world = with_cell("0.1");
    world.prepare("grid", {.memory = limit});
    EXPECT_GT(limit->used(), 32 * summarize(world.mesh()).area / (0.1 * 0.1) * 0.95);
  }
  EXPECT_EQ(limit->used(), 0);
}

TEST(PreparedMemory, HubLabelsDeclaresItsTables) {
  levels::Builder builder;
  builder.floor({0, 0, 60, 60});
  for (int i = 0; i < 49; ++i) {
    const double x = 5 + i % 7 * 8 + i % 3;
    const double z = 5 + std::floor(i / 7.0) * 8 + i % 2;
    builder.wall({x, 0, z}, {x + 1, 0, z + 1}, 3);
  }
  const World world(bake_scene(builder.finish(), {}).meshes);
  const auto held_by = [&](const char* planner) {
    const auto limit = std::make_shared<MemoryLimit>(SIZE_MAX);
    world.prepare(planner, {.memory = limit});
    return limit->used();
  };
  const std::size_t usual = held_by("dijkstra");
  EXPECT_THROW(world.prepare("hub-labels", {.memory = std::make_shared<MemoryLimit>(2 * usual)}),
               OverMemoryLimit);
  EXPECT_GT(held_by("hub-labels"), 2 * usual);
}

TEST(Cancelling, StopsEachSlowPlannerAndIsNotRemembered) {
  const World world(two_rooms({}));
  const std::atomic<bool> cancel = true;
  for (const char* planner : {"grid", "hub-labels", "polyanya", "decomposition"}) {
    EXPECT_THROW(world.prepare(planner, {.cancel = &cancel}), Cancelled) << planner;
    EXPECT_FALSE(world.is_prepared(planner));
    EXPECT_TRUE(world.find_path({3, 0, 3}, {17, 0, 3}, {.planner = planner}));
    EXPECT_TRUE(world.is_prepared(planner));
  }
}

}  // namespace
}  // namespace navkiln::test
