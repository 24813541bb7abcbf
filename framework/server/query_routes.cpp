#include <array>

#include "queries.hpp"
#include "replies.hpp"
#include "routes.hpp"

namespace navkiln::server {
namespace {

using Answer = Json (*)(const Question&);

struct Query {
  const char* name;
  Answer in_full;
  Answer if_plain = nullptr;  // on the connection's own thread
};

constexpr std::array queries{Query{"path", answer_path, answer_short_path},
                             Query{"paths", answer_paths},
                             Query{"nearest", answer_nearest, answer_nearest},
                             Query{"raycast", answer_raycast, answer_raycast},
                             Query{"move", answer_move, answer_move},
                             Query{"random", answer_random}};

// Puts a request's question to the map or instance that it is for.
struct Asker {
  const Atlas& atlas;
  const Limits& limits;
  std::string default_agent;

  // Null if `only_if_plain` rules it out.
  Json operator()(const Request& request, Answer answer, bool only_if_plain) const {
    const std::vector<std::string>& names = request.parameters;
    const Atlas::Version snapshot =
        names.size() == 1 ? atlas.base(names[0]) : atlas.newest({names[0], names[1]});
    const Json json = request.body.empty() ? Json::object() : parse_body(request.body, limits);
    const Field body(json);
    if (only_if_plain && !is_plain(body)) return nullptr;
    const auto agent = body.find("agent");
    return answer(
        {snapshot->world(agent ? agent->text() : default_agent), snapshot->version, body, limits});
  }
};

Route route_of(const Query& query, const std::string& place, const Asker& ask) {
  Route route{"POST", place + query.name, Lane::queries, [=](const Request& request) {
                return json_reply(ask(request, query.in_full, false));
              }};
  if (query.if_plain == nullptr) return route;
  route.shortcut = [=](const Request& request) {
    const Json answer = ask(request, query.if_plain, true);
    return answer.is_null() ? std::nullopt : std::optional(json_reply(answer));
  };
  return route;
}

}  // namespace

void add_query_routes(Router& router, const Atlas& atlas, const std::string& agent) {
  const Asker ask{atlas, router.limits(), agent};
  for (const Query& query : queries) {
    router.add(route_of(query, "/v1/maps/{map}/", ask));
    router.add(route_of(query, "/v1/maps/{map}/instances/{instance}/", ask));
  }
}

}  // namespace navkiln::server
