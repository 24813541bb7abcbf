#include "queries.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "query_fields.hpp"
#include "replies.hpp"

namespace navkiln::server {
namespace {

using Keys = std::span<const std::string_view>;

// A search of this many nodes takes well under a millisecond.
constexpr std::uint64_t short_search = 2000;

constexpr std::array<std::string_view, 11> path_keys{
    "agent",  "snap",    "costs",         "avoid",    "require", "planner",
    "budget", "partial", "follow_ground", "polygons", "trace"};
constexpr Keys common_keys = Keys(path_keys).first(5);

std::pair<Place, Place> ends_in(const Field& field) {
  return {place_in(field.require("from")), place_in(field.require("to"))};
}

std::vector<Field> batch_in(const Question& question, const Field& list) {
  if (list.json().is_array()) {
    question.limits.require(&Limits::batch, list.name(), list.json().size(), "items");
  }
  return list.items();
}

// Adds what every answer has.
Json stamped(Json answer, const Question& question) {
  const std::vector<std::string> warnings = question.world.warnings_for(query_options(question));
  if (!warnings.empty()) answer["warnings"] = warnings;
  answer["version"] = question.version;
  return answer;
}

bool is_prepared(const WorldView& world, const std::string& planner) try {
  return planner.empty() || world.is_prepared(planner);
} catch (const Error& error) {
  if (!is_plain_error(error)) throw;
  throw Refusal(400, "planner", error.what());
}

// The searches of one request. Each has the client's budget, and all share an allowance of nodes.
class Searches {
 public:
  Searches(const Question& question, std::uint64_t allowance)
      : options_(path_options(question)), budget_(options_.budget), left_(allowance) {
    options_.budget = std::min(budget_, left_);
    if (!is_prepared(question.world, options_.planner)) throw Unprepared(options_.planner);
  }

  // For the next search.
  [[nodiscard]] const PathOptions& options() const { return options_; }

  // False if it was the allowance that ended the search.
  [[nodiscard]] bool pay_for(const Path& path) {
    if (path.status == PathStatus::over_budget && left_ < budget_) return false;
    left_ -= std::min(left_, path.expanded);
    options_.budget = std::min(budget_, left_);
    return true;
  }

 private:
  PathOptions options_;
  std::uint64_t budget_;
  std::uint64_t left_;
};

[[noreturn]] void refuse_long_search(const Question& question, const std::string& field) {
  throw question.limits.refusal(&Limits::expanded, 413, field, "needs too long a search");
}

Json path_to_nearest(const Question& question, const Field& list) {
  if (question.body.find("to")) list.fail("does not go with to", "leave out one or the other");
  std::vector<Vec3> goals;
  for (const Field& goal : batch_in(question, list)) goals.push_back(goal.point());
  if (goals.empty()) list.fail("is empty", "give at least one point");
  const Place from = place_in(question.body.require("from"));
  Searches searches(question, question.limits.expanded);
  const Path path = question.world.find_path_to_nearest(from, goals, searches.options());
  if (!searches.pay_for(path)) refuse_long_search(question, "goals");
  Json answer = json_of(path, searches.options());
  if (path) answer["goal"] = path.goal;
  return stamped(std::move(answer), question);
}

// Null if the search needs more than `most_nodes`.
Json path_within(const Question& question, std::uint64_t most_nodes) {
  question.body.allow_only({"from", "to", "goals"}, path_keys);
  if (const auto goals = question.body.find("goals")) return path_to_nearest(question, *goals);
  const auto [from, to] = ends_in(question.body);
  Searches searches(question, most_nodes);
  const Path path = question.world.find_path(from, to, searches.options());
  if (!searches.pay_for(path)) return nullptr;
  return stamped(json_of(path, searches.options()), question);
}

Json surface_json(const SurfacePoint& point) {
  Json object = place_json(point);
  if (point.island.valid()) object["island"] = point.island.value;
  object["area"] = point.area;
  object["tags"] = point.tags;
  return object;
}

Json found_at(const SurfacePoint& point) {
  Json answer = {{"status", "ok"}};
  answer.update(surface_json(point));
  answer["snapped"] = point.snapped;
  return answer;
}

Json off_mesh(const Question& question) { return stamped({{"status", "off_mesh"}}, question); }

using Walk = std::optional<Stride> (WorldView::*)(const Place&, Vec3, const QueryOptions&) const;

Json answer_stride(const Question& question, Walk walk) {
  question.body.allow_only({"from", "to"}, common_keys);
  const Place from = place_in(question.body.require("from"));
  const Vec3 to = question.body.require("to").point();
  const auto stride = (question.world.*walk)(from, to, query_options(question));
  if (!stride) return off_mesh(question);
  Json answer = found_at(stride->end);
  answer["hit"] = stride->wall.has_value();
  if (const auto& wall = stride->wall) {
    answer["wall"] = {{"point", json_of(wall->point)},
                      {"normal", json_of(wall->normal)},
                      {"distance", wall->distance}};
  }
  return stamped(std::move(answer), question);
}

}  // namespace

bool is_plain(const Field& body) {
  constexpr std::array slow_keys{"snap",    "costs",   "avoid", "require",
                                 "planner", "partial", "trace", "goals"};
  return std::none_of(slow_keys.begin(), slow_keys.end(),
                      [&](const char* key) { return body.json().contains(key); });
}

Json answer_path(const Question& question) {
  Json answer = path_within(question, question.limits.expanded);
  if (answer.is_null()) refuse_long_search(question, "to");
  return answer;
}

Json answer_short_path(const Question& question) {
  return path_within(question, std::min<std::uint64_t>(short_search, question.limits.expanded));
}

Json answer_paths(const Question& question) {
  question.body.allow_only({"queries"}, path_keys);
  std::vector<std::pair<Place, Place>> queries;
  for (const Field& query : batch_in(question, question.body.require("queries"))) {
    query.allow_only({"from", "to"});
    queries.push_back(ends_in(query));
  }
  if (flag_in(question.body, "trace")) {
    question.body.require("trace").fail("is too large for a batch", "ask for one path at a time");
  }
  Searches searches(question, question.limits.expanded);
  Json answer = stamped(Json::object(), question);
  Json& results = answer["results"] = Json::array();
  Path path;
  for (const auto& [from, to] : queries) {
    question.world.find_path(from, to, searches.options(), path);
    if (!searches.pay_for(path)) refuse_long_search(question, "queries");
    results.push_back(json_of(path, searches.options()));
  }
  return answer;
}

Json answer_nearest(const Question& question) {
  const Field& body = question.body;
  body.allow_only({"point", "downward"}, common_keys);
  const Place place = place_in(body.require("point"));
  const QueryOptions common = query_options(question);
  const auto found = question.world.nearest(place, {.snap = common.snap,
                                                    .costs = common.costs,
                                                    .downward = flag_in(body, "downward"),
                                                    .avoid = common.avoid,
                                                    .require = common.require});
  return found ? stamped(found_at(*found), question) : off_mesh(question);
}

Json answer_raycast(const Question& question) {
  return answer_stride(question, &WorldView::raycast);
}
Json answer_move(const Question& question) { return answer_stride(question, &WorldView::move); }

Json answer_random(const Question& question) {
  const Field& body = question.body;
  body.allow_only({"count", "seed", "centre", "radius", "reachable"}, common_keys);
  const auto count_field = body.find("count");
  const std::uint64_t count = count_field ? count_field->count() : 1;
  question.limits.require(&Limits::batch, "count", count, "points");

  const auto seed = body.find("seed");
  const QueryOptions common = query_options(question);
  RandomOptions options{.seed = seed ? seed->count() : std::random_device()(),
                        .reachable = flag_in(body, "reachable"),
                        .snap = common.snap,
                        .costs = common.costs,
                        .avoid = common.avoid,
                        .require = common.require};
  if (const auto radius = body.find("radius")) options.radius = radius->distance();
  if (options.reachable || options.radius < infinity || body.find("centre")) {
    options.centre = body.require("centre").point();
  }
  Json points = Json::array();
  Json places = Json::array();
  for (const SurfacePoint& point : question.world.random_points(count, options)) {
    points.push_back(json_of(point.position));
    places.push_back(surface_json(point));
  }
  return stamped(
      {{"points", std::move(points)}, {"places", std::move(places)}, {"seed", options.seed}},
      question);
}

}  // namespace navkiln::server
