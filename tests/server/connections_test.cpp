// The server on a port of loopback, in this process and as the real program.
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>
#include <deque>
#include <future>
#include <random>
#include <thread>

#include "client.hpp"
#include "rooms.hpp"
#include "support/files.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

using server::Lane;
using server::Reply;
using testing::HasSubstr;

const std::string path_line = "POST /v1/maps/rooms/path";
const std::string path_request = request_text(path_line, across);
const std::string path_head = path_line + " HTTP/1.1\r\nHost: localhost\r\n";
const std::string half_a_request = path_request.substr(0, path_request.size() - 10);
const std::string other_half = path_request.substr(half_a_request.size());

class Connections : public testing::Test {
 protected:
  // One thread serves every connection, so whatever holds it up is seen.
  void start(const server::Limits& limits = {}) {
    server.emplace(server::ServerOptions{.threads = 1, .limits = limits});
    server->put_map("rooms", two_rooms());
    server->add_route({"POST", "/slow", Lane::background, [this](const auto&) {
                         slow_has_begun.set_value();
                         slow_may_end.get_future().wait_for(std::chrono::seconds(30));
                         return Reply{};
                       }});
    url = server->listen();
    thread = std::jthread([this] { server->run(); });
  }
  void TearDown() override { server->stop(); }

  [[nodiscard]] std::string refusal(const std::string& bytes) const {
    return refusal_in(Client(url).exchange(bytes));
  }
  [[nodiscard]] bool is_serving() const {
    return body_of(Client(url).exchange(path_request))["status"] == "ok";
  }

  std::promise<void> slow_has_begun;
  std::promise<void> slow_may_end;
  std::optional<server::Server> server;
  std::string url;
  std::jthread thread;
};

TEST_F(Connections, PipelinedChunkedAndAnnouncedRequestsShareAConnection) {
  start();
  Client client(url);
  client.send(request_text("PUT /v1/maps/rooms/instances/a") +
              request_text("DELETE /v1/maps/rooms/instances/a") + request_text(path_line, "{") +
              path_request);
  for (const int status : {201, 204, 400, 200}) EXPECT_EQ(client.receive().status, status);
  client.send(fmt::format("{}Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{}\r\n0\r\n\r\n", path_head,
                          across.size(), across));
  EXPECT_EQ(client.receive().status, 200);
  client.send(fmt::format("{}Expect: 100-continue\r\nContent-Length: {}\r\n\r\n", path_head,
                          across.size()));
  EXPECT_EQ(client.receive().status, 100);
  EXPECT_EQ(client.exchange(across).status, 200);
}

TEST_F(Connections, MalformedRequestsAreRefusedAndLeaveItServing) {
  start();
  EXPECT_EQ(refusal("\x16\x03\x01 hello\r\n\r\n"), "400 header");
  EXPECT_EQ(refusal(path_head + "Content-Length: -1\r\n\r\n"), "400 header");
  EXPECT_EQ(refusal(path_head + "Transfer-Encoding: chunked\r\n\r\nzz\r\n"), "400 body");
  EXPECT_EQ(refusal(path_head + "Transfer-Encoding: gzip\r\n\r\n"), "400 body");
  EXPECT_EQ(refusal("GET /healthz HTTP/1.1\r\n\r\n"), "400 Host");
  EXPECT_EQ(refusal(path_head + "Host: other.example\r\n\r\n"), "400 Host");
  EXPECT_EQ(refusal("GET /healthz HTTP/1.1\r\nHost: other.example\r\n\r\n"), "403 Host");
  EXPECT_EQ(refusal(request_text(path_line, across, "Origin: http://other.example\r\n")),
            "403 Origin");
  EXPECT_TRUE(is_serving());
}

TEST_F(Connections, NoDamagedRequestIsTheServersFault) {
  start();
  std::mt19937 random(test::seed_from(1));
  for (int round = 0; round < 500; ++round) {
    std::string bytes =
        round % 2 == 0 ? path_request : request_text("PUT /v1/maps/rooms/instances/a", shut_door);
    for (int i = 0; i <= round % 3; ++i)
      bytes[random() % bytes.size()] = static_cast<char>(random());
    Client client(url);
    client.send(bytes);
    client.stop_sending();
    ASSERT_THAT(client.receive().status, testing::AllOf(testing::Ge(200), testing::Lt(500)))
        << bytes;
  }
  EXPECT_TRUE(is_serving());
}

TEST_F(Connections, OversizedRequestsAreRefusedAndLeaveItServing) {
  start({.body_bytes = 100});
  EXPECT_EQ(refusal(path_head + "Content-Length: 99999999999\r\n\r\n"), "413 body body_bytes");
  EXPECT_EQ(refusal(request_text(path_line, std::string(3'000'000, ' '))), "413 body body_bytes");
  EXPECT_EQ(refusal(path_head + "Transfer-Encoding: chunked\r\n\r\nfff\r\n"),
            "413 body body_bytes");
  EXPECT_EQ(refusal(path_head + "Long: " + std::string(100'000, 'a')), "431 header header_bytes");
  std::string fullest = across;
  fullest.resize(100, ' ');
  EXPECT_EQ(Client(url).exchange(request_text(path_line, fullest)).status, 200);
  EXPECT_EQ(refusal(request_text(path_line, fullest + " ")), "413 body body_bytes");
}

TEST_F(Connections, HalfSentRequestsTimeOutAndLeaveItServing) {
  start({.idle_seconds = 1});
  Client silent(url);
  Client half_header(url);
  Client half_body(url);
  half_header.send(path_head);
  half_body.send(half_a_request);
  Client(url).send(half_a_request);
  EXPECT_TRUE(is_serving());
  EXPECT_EQ(silent.receive_all(), "");
  EXPECT_EQ(refusal_in(half_header.receive()), "408 header idle_seconds");
  EXPECT_EQ(refusal_in(half_body.receive()), "408 body idle_seconds");
  EXPECT_EQ(half_body.receive().status, 0);
  EXPECT_TRUE(is_serving());
}

TEST_F(Connections, AnIdleOneIsClosedInSilenceEvenAfterABlankLine) {
  start({.idle_seconds = 1});
  Client plain(url);
  Client untidy(url);
  EXPECT_EQ(plain.exchange(path_request).status, 200);
  EXPECT_EQ(untidy.exchange(path_request + "\r\n").status, 200);
  EXPECT_EQ(plain.receive_all(), "");
  EXPECT_EQ(untidy.receive_all(), "");
}

TEST_F(Connections, BlankLinesBeforeARequestAreSkipped) {
  start();
  Client client(url);
  EXPECT_EQ(client.exchange("\r\n" + path_request + "\r").status, 200);
  client.send("\n\r\n" + path_request + "\r\n" + path_request);
  EXPECT_EQ(client.receive().status, 200);
  EXPECT_EQ(client.receive().status, 200);
}

TEST_F(Connections, EveryReplyHasTheDate) {
  start();
  for (const std::string& bytes : {path_request, request_text("OPTIONS *"),
                                   request_text("GET /none"), std::string("\1\r\n")}) {
    const std::time_t before = std::time(nullptr);
    Client client(url);
    client.exchange(bytes);
    const std::size_t at = client.head.find("\r\nDate: ");
    ASSERT_NE(at, std::string::npos) << client.head;
    std::tm date{};
    const char* text = client.head.c_str() + at + 8;
    ASSERT_EQ(strptime(text, "%a, %d %b %Y %T GMT", &date), text + 29) << client.head;
    EXPECT_THAT(timegm(&date),
                testing::AllOf(testing::Ge(before), testing::Le(std::time(nullptr))));
  }
}

TEST_F(Connections, Http10NeedsNoHostAndGetsNoContinue) {
  start();
  Client client(url);
  EXPECT_EQ(client.exchange("GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n").status, 200);
  EXPECT_THAT(client.head, HasSubstr("Connection: keep-alive"));
  client.send(fmt::format("{} HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n{}",
                          path_line, across.size(), across));
  EXPECT_THAT(client.receive_all(), testing::StartsWith("HTTP/1.1 200"));
  EXPECT_EQ(refusal("GET /healthz HTTP/1.0\r\nHost: other.example\r\n\r\n"), "403 Host");
  EXPECT_EQ(refusal("GET /healthz HTTP/1.0\r\nOrigin: http://other.example\r\n\r\n"), "403 Origin");
}

TEST_F(Connections, AnAbsoluteTargetTakesThePlaceOfHost) {
  start();
  const auto get = [&](const std::string& target, const std::string& headers) {
    return refusal("GET " + target + " HTTP/1.1\r\n" + headers + "\r\n\r\n");
  };
  EXPECT_EQ(get("HTTP://LocalHost:9/healthz?a=http://b", "Host: other.example"), "200 ");
  EXPECT_EQ(get("/healthz?a=http://other.example", "Host: localhost"), "200 ");
  EXPECT_EQ(get("http://[::1]:80/healthz", "Host: a\r\nOrigin: http://[::1]"), "200 ");
  EXPECT_EQ(get("http://localhost?a", "Host: localhost"), "404 target");
  EXPECT_EQ(get("http://other.example/healthz", "Host: localhost"), "403 Host");
  EXPECT_EQ(get("http://localhost/healthz", "Host: other.example\r\nOrigin: http://other.example"),
            "403 Origin");
  EXPECT_EQ(get("http://localhost/healthz", "Accept: */*"), "400 Host");
  EXPECT_EQ(get("http://other.example@localhost/healthz", "Host: localhost"), "400 target");
  EXPECT_EQ(get("http:///healthz", "Host: localhost"), "400 target");
  EXPECT_EQ(get("https://localhost/healthz", "Host: localhost"), "421 target");
}

TEST_F(Connections, AnAmbiguousRequestIsRefusedAndEndsItsConnection) {
  start();
  const std::string get = "GET /none HTTP/1.1\r\n";
  const std::string own = get + "Host: localhost\r\n";
  for (const auto& [head, expected] :
       {std::pair{own + "Host: localhost", "400 Host"},
        {get + "Host: localhost, localhost", "400 Host"},
        {get + "Host: localhost:x", "400 Host"},
        {get + "Host : localhost", "400 header"},
        {own + "Transfer-Encoding: gzip", "400 body"},
        {own + "Transfer-Encoding: gzip, chunked", "501 body"},
        {own + "Transfer-Encoding: chunked\r\nContent-Length: 0", "400 header"},
        {own + "Content-Length: 0\r\nContent-Length: 1", "400 header"},
        {"GET /none HTTP/1.0\r\nTransfer-Encoding: chunked", "400 Transfer-Encoding"},
        {"GET /none HTTP/2.0\r\nHost: localhost", "505 header"},
        {"GET /" + std::string(20'000, 'a') + " HTTP/1.1", "414 target header_bytes"}}) {
    Client client(url);
    const std::string refused = head + "\r\n\r\n";
    EXPECT_EQ(refusal_in(client.exchange(refused + path_request)), expected) << head;
    EXPECT_EQ(client.receive_all(), "") << head;
  }
}

TEST_F(Connections, HeadOptionsAndLaterMinorVersionsAreServed) {
  start();
  Client client(url);
  EXPECT_EQ(client.exchange("GET /healthz HTTP/1.2\r\nHost: localhost\r\n\r\n").status, 200);
  EXPECT_EQ(client.exchange(request_text("OPTIONS *")).status, 204);
  EXPECT_EQ(client.exchange(request_text("POST /healthz")).status, 405);
  EXPECT_THAT(client.head, HasSubstr("Allow: GET, HEAD\r\n"));
  client.send("HEAD /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: x\r\n\r\n");
  EXPECT_THAT(client.receive_all(), testing::EndsWith("\r\n\r\n"));
}

TEST_F(Connections, AThousandIdleOnesDoNotStarveANewOne) {
  start();
  std::deque<Client> idle;
  for (int i = 0; i < 1000; ++i) idle.emplace_back(url);
  EXPECT_TRUE(is_serving());
  EXPECT_EQ(idle.front().exchange(path_request).status, 200);
}

TEST_F(Connections, AtTheLimitTheOneThatWaitedLongestGivesWay) {
  start({.connections = 10});
  std::deque<Client> idle;
  for (int i = 0; i < 10; ++i) idle.emplace_back(url);
  EXPECT_TRUE(is_serving());
  EXPECT_EQ(idle.front().receive().status, 0);
  EXPECT_EQ(idle.back().exchange(path_request).status, 200);
}

TEST_F(Connections, SlowWorkHoldsUpNobodyAndIsFinishedAtAStop) {
  start();
  Client slow(url);
  Client idle(url);
  slow.send(request_text("POST /slow"));
  slow_has_begun.get_future().wait();
  EXPECT_TRUE(is_serving());
  EXPECT_EQ(idle.exchange(request_text("PUT /v1/maps/rooms/instances/a", shut_door)).status, 201);

  server->stop();
  EXPECT_EQ(idle.receive().status, 0);
  slow_may_end.set_value();
  EXPECT_EQ(slow.receive().status, 200);
  EXPECT_EQ(slow.receive().status, 0);
}

class ServeCommand : public testing::Test {
 protected:
  void SetUp() override { two_rooms().save(dir / "rooms.navkiln"); }
  void TearDown() override {
    if (output == nullptr) return;
    kill(pid, SIGKILL);
    pclose(output);
  }

  // Gives the first line that it prints.
  std::string start(const std::string& arguments, const std::string& environment = {}) {
    const std::string command =
        fmt::format("cd '{}' && echo $$ && exec env -i {} '{}' {} 2>&1", dir.path().string(),
                    environment, (build_dir() / "bin/navkiln").string(), arguments);
    output = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
    pid = std::stoi(read_line());
    return read_line();
  }

  std::string read_line() {
    std::string line;
    for (int c = std::fgetc(output); c != EOF && c != '\n'; c = std::fgetc(output))
      line += static_cast<char>(c);
    return line;
  }

  int exit_status() {
    while (std::feof(output) == 0) read_line();
    const int status = pclose(std::exchange(output, nullptr));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  ScratchDir dir;
  std::FILE* output = nullptr;
  pid_t pid = 0;
};

TEST_F(ServeCommand, AnswersAsThePathCommandDoesAndFinishesARequestAtSigterm) {
  nlohmann::json expected =
      nlohmann::json::parse(start("path rooms.navkiln --from 3,0,3 --to 17,0,3 --json"));
  ASSERT_EQ(exit_status(), 0);
  expected.erase("warnings");
  expected["version"] = 0;

  const std::string ready = start("serve rooms.navkiln --port 0");
  ASSERT_THAT(ready, testing::MatchesRegex("listening on http://127.0.0.1:[0-9]+"));
  Client idle(ready);
  Client busy(ready);
  busy.send(half_a_request);
  kill(pid, SIGTERM);
  EXPECT_EQ(idle.receive().status, 0);
  EXPECT_EQ(body_of(busy.exchange(other_half)), expected);
  EXPECT_EQ(exit_status(), 0);
}

TEST_F(ServeCommand, TakesItsTokenFromTheEnvironmentOrAFileHoweverSaved) {
  dir.write("token", std::string("\xFF\xFEk\0e\0y\0\r\0\n\0", 12));
  for (const bool in_file : {false, true}) {
    const std::string ready = in_file ? start("serve rooms.navkiln --port 0 --token-file token")
                                      : start("serve rooms.navkiln --port 0", "NAVKILN_TOKEN=key");
    EXPECT_EQ(refusal_in(Client(ready).exchange(path_request)), "401 Authorization");
    EXPECT_EQ(Client(ready)
                  .exchange(request_text(path_line, across, "Authorization: Bearer key\r\n"))
                  .status,
              200);
    kill(pid, SIGTERM);
    EXPECT_EQ(exit_status(), 0);
  }
}

TEST_F(ServeCommand, StartsWithEditsAndOnlyTheirPreparedData) {
  dir.write("shut.json", shut_door);
  const std::string planner = " --set planner.use=hub-labels";
  const std::string save = "export rooms.navkiln --edits shut.json" + planner;
  for (const char* whose : {" -o rooms.prepared", " -o rooms.ogre.prepared --agent ogre"}) {
    start(save + whose);
    ASSERT_EQ(exit_status(), 0);
  }

  const std::string serve = "serve rooms.navkiln --port 0 --prepared ." + planner;
  const std::string ready = start(serve + " --edits shut.json");
  EXPECT_EQ(body_of(Client(ready).exchange(path_request))["status"], "unreachable");
  kill(pid, SIGTERM);
  EXPECT_EQ(exit_status(), 0);

  ASSERT_THAT(start(serve), HasSubstr("prepared for another mesh"));
  EXPECT_EQ(exit_status(), 2);
}

// The mesh is missing, so that no port is opened even if a check fails.
TEST_F(ServeCommand, RefusesToStartUnsafelyOrAmbiguously) {
  dir.write("empty", "\n");
  for (const auto& [options, complaint] : {std::pair{"--host 192.0.2.7", "without a token"},
                                           {"--token-file empty", "is empty"},
                                           {"--token-file none", "cannot read the token file"},
                                           {"--limit batch=0", "not a whole number"},
                                           {"--limit bacth=1", "sets no limit"},
                                           {"old/missing.navkiln", "would both be the map"}}) {
    ASSERT_THAT(start(std::string("serve missing.navkiln ") + options), HasSubstr(complaint));
    EXPECT_EQ(exit_status(), 2);
  }
}

}  // namespace
}  // namespace navkiln::test
