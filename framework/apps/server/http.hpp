#pragma once

#include <cstdint>
#include <functional>
#include <navkiln/error.hpp>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

// Requests, replies and routes, with no socket in sight.
namespace navkiln::server {

struct Request {
  std::string method;
  std::string target;  // the path as it was sent, with any query string
  std::string body;
  std::optional<std::string> host;
  std::optional<std::string> origin;
  std::string authorization;
  std::string local_address;            // at which the client reached this server
  std::vector<std::string> parameters;  // what stood for the route's {names}, in order, decoded
};

struct Reply {
  int status = 200;
  std::string body;
  std::string content_type = "application/json";
  std::vector<std::pair<std::string, std::string>> headers;
};

// Ends a request with a status of its own. Any other `Error` is a 400, and a `PluginError` a 500.
class Refusal : public Error {
 public:
  Refusal(int http_status, std::string field_at_fault, const std::string& problem,
          const std::string& remedy = {})
      : Error(problem, remedy), status(http_status), field(std::move(field_at_fault)) {}

  int status;
  std::string field;  // a member of the body, a header, or a part of the path
  std::string limit;  // the stated limit that it broke, if any
  std::vector<std::pair<std::string, std::string>> headers;
};

// Each lane has threads of its own, so that none holds up another.
enum class Lane : std::uint8_t {
  at_once,     // the thread that serves the connection, and many others: microseconds only
  queries,     // long searches and batches
  edits,       // changes to instances
  background,  // work of any length, such as a bake, one at a time
};

// The preparation of a planner, or other work that can take minutes.
struct Work {
  std::string queue;              // its turn comes after all that is there
  std::size_t threads = 1;        // the most that serve that queue
  const void* subject = nullptr;  // if set, work in the queue for the same subject stands for this
  std::function<void()> run;
};

// A request that waits for such work, on no thread. If the work throws, that is its reply.
struct Wait {
  Work work;
  std::function<Reply()> answer;  // afterwards, on the route's lane
};

using ReplyOrWait = std::variant<Reply, Wait>;

struct Route {
  std::string method;   // GET serves HEAD too
  std::string pattern;  // such as "/v1/maps/{map}/path". A {name} stands for one segment
  Lane lane = Lane::at_once;

  // Any number of threads may call it at once. On the lane `at_once` it cannot wait.
  std::function<ReplyOrWait(const Request&)> answer;

  // If set, it is tried at once on a small request. It gives up, rather than take long.
  std::function<std::optional<Reply>(const Request&)> shortcut;
  bool needs_token = true;
};

}  // namespace navkiln::server
