#include "queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>

#include "replies.hpp"

namespace navkiln::server {
namespace {

using Keys = std::span<const std::string_view>;

// A search of this many nodes takes well under a millisecond.
constexpr std::uint64_t short_search = 2000;

constexpr std::array<std::string_view, 9> path_keys{
    "agent", "snap", "costs", "planner", "budget", "partial", "follow_ground", "polygons", "trace"};
constexpr Keys common_keys = Keys(path_keys).first(3);

bool flag_in(const Field& body, const std::string& key) {
  const auto field = body.find(key);
  return field && field->flag();
}

std::optional<Snap> snap_in(const Field& body) {
  const auto snap = body.find("snap");
  if (!snap) return std::nullopt;
  if (!snap->json().is_array() || snap->json().size() != 2) {
    snap->fail("must be two distances", "write how far across and in height, like [2, 4]");
  }
  const std::vector<Field> reach = snap->items();
  return Snap{reach[0].distance(), reach[1].distance()};
}

Costs costs_in(const Field& body) {
  const auto table = body.find("costs");
  if (!table) return {};
  if (!table->json().is_object()) table->fail("must be an object", R"(write {"mud": 4})");
  Costs costs;
  for (const auto& [area, cost] : table->json().get_ref<const Json::object_t&>()) {
    if (cost != "inf" && !(cost.is_number() && cost.get<double>() > 0)) {
      Field(cost, "costs." + area).fail("must be a number above 0", R"("inf" bans an area type)");
    }
    costs[area] = cost.is_number() ? cost.get<double>() : infinity;
  }
  return costs;
}

bool is_in_plugin_name(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '_';
}

std::string planner_in(const Question& question) {
  const auto field = question.body.find("planner");
  if (!field) return {};
  const std::string& name = field->text();
  question.limits.require(&Limits::name_bytes, "planner", name.size(), "bytes");
  if (!std::all_of(name.begin(), name.end(), is_in_plugin_name)) {
    field->fail(fmt::format("is {}, which is not a name", shown(name)),
                "a request can name an installed planner, but never a file");
  }
  return name;
}

PathOptions path_options(const Question& question) {
  const Field& body = question.body;
  const auto budget = body.find("budget");
  return {.snap = snap_in(body),
          .costs = costs_in(body),
          .planner = planner_in(question),
          .budget = budget ? budget->count() : UINT64_MAX,
          .partial = flag_in(body, "partial"),
          .follow_ground = flag_in(body, "follow_ground"),
          .polygons = flag_in(body, "polygons"),
          .trace = flag_in(body, "trace")};
}

PathQuery ends_in(const Field& field) {
  return {field.require("from").point(), field.require("to").point()};
}

std::vector<Field> batch_in(const Question& question, const Field& list) {
  if (list.json().is_array()) {
    question.limits.require(&Limits::batch, list.name(), list.json().size(), "items");
  }
  return list.items();
}

Json stamped(Json answer, const Question& question) {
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
  const Vec3 from = question.body.require("from").point();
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
  const auto [from, to, name] = ends_in(question.body);
  Searches searches(question, most_nodes);
  const Path path = question.world.find_path(from, to, searches.options());
  if (!searches.pay_for(path)) return nullptr;
  return stamped(json_of(path, searches.options()), question);
}

Json surface_json(std::string_view status, const SurfacePoint& point) {
  return {{"status", status},
          {"point", json_of(point.position)},
          {"polygon", point.polygon.value},
          {"island", point.island.value},
          {"area", point.area}};
}

Json off_mesh(const Question& question) { return stamped({{"status", "off_mesh"}}, question); }

using Walk = std::optional<Stride> (WorldView::*)(Vec3, Vec3, const QueryOptions&) const;

Json answer_stride(const Question& question, Walk walk) {
  question.body.allow_only({"from", "to"}, common_keys);
  const auto [from, to, name] = ends_in(question.body);
  const auto stride =
      (question.world.*walk)(from, to, {snap_in(question.body), costs_in(question.body)});
  if (!stride) return off_mesh(question);
  Json answer = surface_json("ok", stride->end);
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
  constexpr std::array slow_keys{"snap", "costs", "planner", "partial", "trace", "goals"};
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
  std::vector<PathQuery> queries;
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
  for (const auto& [from, to, name] : queries) {
    question.world.find_path(from, to, searches.options(), path);
    if (!searches.pay_for(path)) refuse_long_search(question, "queries");
    results.push_back(json_of(path, searches.options()));
  }
  return answer;
}

Json answer_nearest(const Question& question) {
  const Field& body = question.body;
  body.allow_only({"point", "downward"}, common_keys);
  const auto found = question.world.nearest(
      body.require("point").point(),
      {.snap = snap_in(body), .costs = costs_in(body), .downward = flag_in(body, "downward")});
  return found ? stamped(surface_json("ok", *found), question) : off_mesh(question);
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
  RandomOptions options{.seed = seed ? seed->count() : std::random_device()(),
                        .reachable = flag_in(body, "reachable"),
                        .snap = snap_in(body),
                        .costs = costs_in(body)};
  if (const auto radius = body.find("radius")) options.radius = radius->distance();
  if (options.reachable || options.radius < infinity || body.find("centre")) {
    options.centre = body.require("centre").point();
  }
  Json points = Json::array();
  for (const SurfacePoint& point : question.world.random_points(count, options)) {
    points.push_back(json_of(point.position));
  }
  return stamped({{"points", std::move(points)}, {"seed", options.seed}}, question);
}

}  // namespace navkiln::server
