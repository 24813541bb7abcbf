#include "router.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "replies.hpp"

namespace navkiln::server {
namespace {

constexpr std::size_t largest_shortcut_body = 1024;

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = text[i];
    if (byte == '%') {
      const std::string_view digits = text.substr(i + 1, 2);
      if (std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() != 2) {
        throw Refusal(400, "target", fmt::format("{} has a % without two hex digits", shown(text)),
                      "write the sign itself as %25");
      }
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

std::vector<std::string> segments_of(std::string_view target) {
  std::string_view path = target.substr(0, target.find('?'));
  if (!path.starts_with('/')) {
    throw Refusal(400, "target", fmt::format("{} is not a path", shown(target)), "start it with /");
  }
  std::vector<std::string> segments;
  segments.reserve(std::count(path.begin(), path.end(), '/'));
  while (!path.empty()) {
    const std::size_t end = std::min(path.find('/', 1), path.size());
    segments.push_back(percent_decoded(path.substr(1, end - 1)));
    path.remove_prefix(end);
  }
  return segments;
}

bool is_parameter(const std::string& segment) { return segment.starts_with('{'); }

bool fits(const std::string& pattern, const std::string& segment) {
  return is_parameter(pattern) ? !segment.empty() : pattern == segment;
}

}  // namespace

Endpoint::Endpoint(Route served)
    : route(std::move(served)),
      segments(segments_of(route.pattern)),
      metrics(route.method, route.pattern) {}

Endpoint& Router::find(Request& request) {
  std::vector<std::string> segments = segments_of(request.target);
  const std::string_view method = request.method == "HEAD" ? "GET" : request.method.c_str();
  std::vector<std::string_view> other_methods;
  for (Endpoint& endpoint : endpoints_) {
    const std::vector<std::string>& pattern = endpoint.segments;
    if (!std::equal(pattern.begin(), pattern.end(), segments.begin(), segments.end(), fits))
      continue;
    if (endpoint.route.method != method) {
      other_methods.push_back(endpoint.route.method);
      if (endpoint.route.method == "GET") other_methods.emplace_back("HEAD");
      continue;
    }
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (is_parameter(pattern[i])) request.parameters.push_back(std::move(segments[i]));
    }
    return endpoint;
  }
  if (other_methods.empty()) {
    throw Refusal(404, "target", fmt::format("there is no route {}", shown(request.target)),
                  "GET /openapi.json lists them");
  }
  Refusal refusal(405, "method",
                  fmt::format("{} does not take {}", shown(request.target), shown(request.method)),
                  fmt::format("use {}", fmt::join(other_methods, " or ")));
  refusal.headers.emplace_back("Allow", fmt::format("{}", fmt::join(other_methods, ", ")));
  throw std::move(refusal);
}

std::optional<Reply> Router::admit(Call& call) try {
  access_.require_own_site(call.request);
  if (call.request.method == "OPTIONS" && call.request.target == "*") {
    return counted(call, {.status = 204});
  }
  call.endpoint = &find(call.request);
  if (call.endpoint->route.needs_token) access_.require_token(call.request);
  return std::nullopt;
} catch (...) {
  return counted(call, reply_to_exception());
}

std::optional<Reply> Router::answer_at_once(const Call& call) try {
  const Route& route = call.endpoint->route;
  if (route.lane == Lane::at_once) return std::get<Reply>(answer(call));
  if (!route.shortcut || call.request.body.size() > largest_shortcut_body) return std::nullopt;
  std::optional<Reply> reply = route.shortcut(call.request);
  return reply ? std::optional(counted(call, std::move(*reply))) : std::nullopt;
} catch (...) {
  return counted(call, reply_to_exception());
}

ReplyOrWait Router::answer(const Call& call) try {
  ReplyOrWait outcome = call.endpoint->route.answer(call.request);
  if (Reply* reply = std::get_if<Reply>(&outcome)) return counted(call, std::move(*reply));
  return outcome;
} catch (...) {
  return counted(call, reply_to_exception());
}

Reply Router::resume(const Call& call, const std::function<Reply()>& answer,
                     const std::exception_ptr& failure) try {
  if (failure) std::rethrow_exception(failure);
  return counted(call, answer());
} catch (...) {
  return counted(call, reply_to_exception());
}

Reply Router::refuse(const Call& call, const Refusal& refusal) {
  return counted(call, reply_to(refusal));
}

Reply Router::counted(const Call& call, Reply reply) {
  RouteMetrics& metrics = call.endpoint != nullptr ? call.endpoint->metrics : unrouted_;
  metrics.count(reply.status, std::chrono::duration<double>(Clock::now() - call.start).count());
  return reply;
}

std::string Router::metrics() const {
  std::string text = metric_heading("navkiln_requests_total", "counter", "Requests answered.");
  for (const Endpoint& endpoint : endpoints_) endpoint.metrics.write_counts(text);
  unrouted_.write_counts(text);
  text += metric_heading("navkiln_request_seconds", "histogram",
                         "Time from a request's header until its reply is ready.");
  for (const Endpoint& endpoint : endpoints_) endpoint.metrics.write_times(text);
  return text;
}

}  // namespace navkiln::server
