#pragma once

#include <chrono>
#include <deque>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "access.hpp"
#include "metrics.hpp"

namespace navkiln::server {

using Clock = std::chrono::steady_clock;

// A route in service.
struct Endpoint {
  explicit Endpoint(Route served);

  Route route;
  std::vector<std::string> segments;
  RouteMetrics metrics;
};

// One request on its way to a reply.
struct Call {
  Request request;
  Endpoint* endpoint = nullptr;  // once it is admitted
  Clock::time_point start = Clock::now();
};

// Takes requests to their routes, in three steps, of which none throws. The first that gives a
// reply is the last.
class Router {
 public:
  explicit Router(const ServerOptions& options) : access_(options), limits_(options.limits) {}

  void add(Route route) { endpoints_.emplace_back(std::move(route)); }

  // Needs no body, so that a stranger's is never read.
  std::optional<Reply> admit(Call& call);

  // Gives nothing if it could take long.
  std::optional<Reply> answer_at_once(const Call& call);

  // On the route's lane.
  ReplyOrWait answer(const Call& call);

  // On the same lane, once the work that it waited for has ended, or has thrown `failure`.
  Reply resume(const Call& call, const std::function<Reply()>& answer,
               const std::exception_ptr& failure);

  // For what is wrong with the message itself.
  Reply refuse(const Call& call, const Refusal& refusal);

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] std::string metrics() const;

 private:
  Endpoint& find(Request& request);
  Reply counted(const Call& call, Reply reply);

  Access access_;
  Limits limits_;
  std::deque<Endpoint> endpoints_;
  RouteMetrics unrouted_{"none", "none"};
};

}  // namespace navkiln::server
