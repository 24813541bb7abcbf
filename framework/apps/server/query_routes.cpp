#include <fmt/core.h>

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

// A request's question, and the version that answers it even if the instance moves on meanwhile.
class PinnedQuestion {
 public:
  PinnedQuestion(const Request& request, const Atlas& atlas, const std::string& default_agent)
      : preparing_(atlas.preparing()),
        names_(request.parameters),
        snapshot_(names_.size() == 1 ? atlas.base(names_[0])
                                     : atlas.newest({names_[0], names_[1]})),
        body_(request.body.empty() ? Json::object() : parse_body(request.body, preparing_.limits)),
        world_(snapshot_->world(agent_in(Field(body_), default_agent))) {}

  // On a streamed map any query may have to wait for the disk.
  [[nodiscard]] bool is_plain() const {
    return !world_.is_streamed() && server::is_plain(Field(body_));
  }

  [[nodiscard]] Json ask(Answer answer) const {
    // An idle thread must not keep what was prepared for an instance that has ended.
    const std::unique_ptr<const WorldView, Release> release(&world_);
    return answer({world_, snapshot_->version, Field(body_), preparing_.limits});
  }

  [[nodiscard]] Work preparation_of(const std::string& planner) const {
    return {.queue = fmt::format("{}/{}/{}", names_[0], world_.agent().name, planner),
            .subject = &world_,
            .run = [&preparing = preparing_, kept = snapshot_, &world = world_, planner] {
              try {
                preparing.prepare(world, planner, "planner");
              } catch (const Error& error) {
                if (!is_plain_error(error)) throw;
                throw Refusal(400, "planner", error.what());
              }
            }};
  }

 private:
  struct Release {
    void operator()(const WorldView* world) const { world->release_last_version(); }
  };

  static std::string agent_in(const Field& body, const std::string& default_agent) {
    const auto agent = body.find("agent");
    return agent ? agent->text() : default_agent;
  }

  const Preparing& preparing_;
  const std::vector<std::string>& names_;  // of the map, and of any instance
  Atlas::Version snapshot_;
  Json body_;
  const WorldView& world_;
};

ReplyOrWait answer_in_full(PinnedQuestion pinned_question, Answer answer) {
  try {
    return json_reply(pinned_question.ask(answer));
  } catch (const Unprepared& lack) {
    Work work = pinned_question.preparation_of(lack.planner);
    return Wait{std::move(work), [pinned_question = std::move(pinned_question), answer] {
                  return json_reply(pinned_question.ask(answer));
                }};
  }
}

Route route_of(const Query& query, const std::string& prefix, const Atlas& atlas,
               const std::string& agent) {
  Route route{"POST", prefix + query.name, Lane::queries, [=, &atlas](const Request& request) {
                return answer_in_full({request, atlas, agent}, query.in_full);
              }};
  if (query.if_plain == nullptr) return route;
  route.shortcut = [=, &atlas](const Request& request) {
    const PinnedQuestion pinned_question(request, atlas, agent);
    const Json answer = pinned_question.is_plain() ? pinned_question.ask(query.if_plain) : Json();
    return answer.is_null() ? std::nullopt : std::optional(json_reply(answer));
  };
  return route;
}

}  // namespace

void add_query_routes(Router& router, const Atlas& atlas, const std::string& agent) {
  for (const Query& query : queries) {
    router.add(route_of(query, "/v1/maps/{map}/", atlas, agent));
    router.add(route_of(query, "/v1/maps/{map}/instances/{instance}/", atlas, agent));
  }
}

}  // namespace navkiln::server
