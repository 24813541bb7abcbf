#include "path_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cheapest_corridor.hpp"
#include "default_plugins.hpp"

namespace navkiln {
namespace {

// Where bans may cut the goal off, a flood from both ends takes turns with the search.
constexpr std::uint64_t nodes_in_a_turn = 128;
constexpr std::uint64_t flood_steps_in_a_turn = 64;

void require_support_for_links(const Query& query, const Loaded<Planner>& planner,
                               const MeshPoint& start) {
  if (query.view.passages.empty() || planner.info.has(Capability::links)) return;
  const LinkIndex& links = query.version.links();
  if (links.rates().least(query.costs) == infinity) return;
  for (const auto& [island, id] : links.starting_on(query.mesh.island(start.polygon))) {
    const Passage& passage = query.view.passages[id];
    if (!query.allows(passage)) continue;
    throw Error(
        fmt::format("the plugin {} cannot take links, and the link \"{}\" could be on this path",
                    planner.label(), passage.link->name),
        fmt::format(
            "choose a planner that can, such as planner.use={}, or {}",
            default_plugins(Planner::stage).front(),
            passage.area == Area::ground
                ? "give the link an area type of its own, and ban that"
                : fmt::format("ban the link's area type with costs.{}=inf", passage.link->area)));
  }
}

// A planner that searches a flat copy needs them by the copy's numbers.
const AreaCosts& costs_for(const Plan& plan, const Query& query) {
  const std::optional<FlatCopy>& copy = plan.preparation->copy();
  if (!copy) return query.costs;
  AreaCosts& costs = query.workspace.costs_of_copy;
  costs = query.costs;
  costs.of_area.assign(copy->mesh.area_names.size(), infinity);
  for (std::size_t i = 0; i < copy->areas.size(); ++i) {
    if (copy->areas[i] == Area::blocked) continue;
    costs.of_area[static_cast<std::size_t>(copy->areas[i])] = query.costs.of_area[i];
  }
  return costs;
}

void tell_of_end(const Query& query, std::size_t end, const GivenPoint& given,
                 const MeshPoint& found, Path& path) {
  const bool is_on_mesh = found.polygon.valid();
  const Vec3 place =
      is_on_mesh ? query.shared_state.frame.to_level(found.position) : given.position;
  path.ends[end] = {place, found.polygon};
  path.snapped[end] = is_on_mesh ? query.moved(given, found) : infinity;
}

}  // namespace

PathFinder::PathFinder(const Query& query, const GivenPoint& from,
                       std::span<const GivenPoint> goals, const PathOptions& options, Path& path,
                       Searcher* searcher)
    : query_(query),
      options_(options),
      choice_(query.shared_state.planner(options.planner)),
      from_(from),
      goals_(goals),
      path_(path),
      own_searcher_(searcher),
      start_(query.snapped(from, "path's start")) {
  std::vector<Target>& targets = query.workspace.targets;
  targets.clear();
  for (const GivenPoint& goal : goals) {
    const SnappedPoint off_mesh{{query.turned(goal.position, "path's goal")}};
    targets.push_back({targets.size(), query.snapped(goal, "path's goal").value_or(off_mesh)});
  }

  clear_way(path, start_ && goals.empty() ? PathStatus::unreachable : PathStatus::off_mesh);
  path.trace.clear();
  path.expanded = 0;
  path.version = query.version.number();
  if (start_) {
    query.list_sides(*start_, query.workspace.starts);
    if (targets.size() > 1) sort_by_promise(*start_);
    left_ = targets;
  }
}

bool PathFinder::advance(std::uint64_t nodes) {
  if (has_finished_) return true;
  const std::uint64_t pause = path_.expanded + std::min(nodes, UINT64_MAX - path_.expanded);
  while (path_.status != PathStatus::over_budget && (attempt_ || choose_attempt())) {
    if (path_.expanded >= pause && pause < options_.budget) return false;
    search(*attempt_, std::min(pause, options_.budget) - path_.expanded);
  }
  if (path_ && closest_.point.polygon.valid()) path_.status = PathStatus::partial;
  describe_ends(path_);
  has_finished_ = true;
  return true;
}

void PathFinder::sketch(Path& partial) {
  partial = path_;
  if (!path_ && attempt_) {
    const Plan& plan = query_.version.plan(choice_);
    SearchRequest request = request_for(plan, *attempt_, 0);
    Route route(query_.fresh_scratch());
    const auto ask = [&](const Planner&) { return searcher_of(plan).best_so_far(request, route); };
    request.to = attempt_->has_begun ? choice_.setup.planner.call(ask) : request.from;
    build_path({query_, plan, request, route, options_}, partial);
  }
  partial.status = PathStatus::partial;
  describe_ends(partial);
}

void PathFinder::sort_by_promise(const MeshPoint& start) {
  const AreaCosts& costs = query_.costs;
  const double least_rate = std::min(costs.cheapest, query_.version.links().rates().least(costs));
  std::vector<Target>& targets = query_.workspace.targets;
  for (Target& target : targets) {
    target.least_cost = least_rate * ground_distance(start.position, target.point.position);
  }
  std::ranges::sort(
      targets, {}, [](const Target& target) { return std::pair(target.least_cost, target.index); });
}

// False if none is left.
bool PathFinder::choose_attempt() {
  const std::vector<MeshPoint>& starts = query_.workspace.starts;
  const std::vector<MeshPoint>& goals = query_.workspace.goals;
  while (sides_left_ > 0 || choose_target() || (aim_for_closest_point() && choose_target())) {
    const std::size_t pair = starts.size() * goals.size() - sides_left_--;
    if (try_sides(starts[pair / goals.size()], goals[pair % goals.size()])) return true;
  }
  return false;
}

bool PathFinder::choose_target() {
  Workspace& workspace = query_.workspace;
  while (sides_left_ == 0 && !left_.empty()) {
    const Target& target = left_.front();
    left_ = left_.subspan(1);
    if (!target.point.polygon.valid() || (path_ && target.least_cost >= path_.cost)) continue;
    if (path_.status == PathStatus::off_mesh) path_.status = PathStatus::unreachable;
    query_.list_sides(target.point, workspace.goals);
    target_ = target.index;
    sides_left_ = workspace.starts.size() * workspace.goals.size();
  }
  return sides_left_ > 0;
}

// A planner that cannot take turns with the flood has to wait for it.
bool PathFinder::try_sides(const MeshPoint& start, const MeshPoint& goal) {
  Reach& reach = reach_.emplace(query_, std::span(&start, 1), goal.position);
  if (!reach.may_include(goal.polygon)) return false;
  const Loaded<Planner>& planner = choice_.setup.planner;
  require_support_for_costs(query_, planner);
  require_support_for_links(query_, planner, start);
  const std::optional<bool> leads_there =
      reach.includes_within(planner.info.has(Capability::resumes) ? 0 : UINT64_MAX, goal.polygon);
  if (leads_there == false) return false;
  attempt_ = {.start = start, .goal = goal, .target = target_, .may_be_cut_off = !leads_there};
  return true;
}

// For a partial path, once no goal has been reached.
bool PathFinder::aim_for_closest_point() {
  const std::vector<Target>& targets = query_.workspace.targets;
  if (!options_.partial || path_ || !start_ || targets.empty() || closest_.point.polygon.valid()) {
    return false;
  }
  Reach& reach = reach_.emplace(query_, query_.workspace.starts, targets.front().point.position);
  double least_gap = infinity;
  for (const Target& target : targets) {
    (void)query_.fresh_scratch();
    const MeshPoint point = reach.closest_to(target.point.position, *start_);
    const double gap = distance(point.position, target.point.position);
    if (gap >= least_gap && closest_.point.polygon.valid()) continue;
    least_gap = gap;
    closest_ = {target.index, {point}};
  }
  left_ = {&closest_, 1};
  return true;
}

// Ends the attempt, unless it needs more than `nodes` and the query's budget has more.
void PathFinder::search(Attempt& attempt, std::uint64_t nodes) {
  const std::uint64_t rest_of_turn = nodes_in_a_turn - attempt.expanded % nodes_in_a_turn;
  const Plan& plan = query_.version.plan(choice_);
  Searcher& searcher = searcher_of(plan);
  const SearchRequest request =
      request_for(plan, attempt, attempt.may_be_cut_off ? std::min(nodes, rest_of_turn) : nodes);
  Route route(query_.fresh_scratch());
  StageContext& context = query_.workspace.context;
  context.set_stage(Planner::stage);
  const auto run = std::exchange(attempt.has_begun, true) ? &Searcher::resume : &Searcher::search;
  const Loaded<Planner>& planner = choice_.setup.planner;
  planner.call([&](const Planner&) { (searcher.*run)(request, route, context); });

  attempt.expanded += route.expanded;
  path_.expanded += route.expanded;
  for (const Vec3 node : route.trace) {
    path_.trace.push_back(query_.shared_state.frame.to_level(node));
  }
  const bool has_paused = route.over_budget && route.expanded == request.budget &&
                          path_.expanded < options_.budget && planner.info.has(Capability::resumes);
  if (has_paused) {
    if (!attempt.may_be_cut_off || route.expanded < rest_of_turn) return;
    const std::optional<bool> leads_there =
        reach_->includes_within(flood_steps_in_a_turn, attempt.goal.polygon);
    attempt.may_be_cut_off = !leads_there;
    if (leads_there != false) return;
  } else if (route.over_budget || route.expanded > request.budget) {
    clear_way(path_, PathStatus::over_budget);
  } else if (route.found) {
    keep_if_cheaper({query_, plan, request, route, options_}, attempt.target);
    if (check_spacing_ && route.points.empty()) check_corridor(plan, request, attempt.target);
  }
  attempt_.reset();
}

SearchRequest PathFinder::request_for(const Plan& plan, const Attempt& attempt,
                                      std::uint64_t nodes) const {
  return {.queries = *plan.queries,
          .from = plan.for_planner(attempt.start),
          .to = plan.for_planner(attempt.goal),
          .costs = costs_for(plan, query_),
          .update = plan.update.get(),
          .budget = nodes,
          .trace = options_.trace};
}

Searcher& PathFinder::searcher_of(const Plan& plan) const {
  return own_searcher_ != nullptr ? *own_searcher_ : plan.preparation->searcher();
}

void PathFinder::keep_if_cheaper(const FoundRoute& found, std::size_t target) {
  Path& built = path_ ? query_.workspace.rival : path_;
  build_path(found, built);
  built.goal = target;
  if (built.cost >= path_.cost) return;
  built.expanded = path_.expanded;
  built.version = path_.version;
  built.trace = path_.trace;
  path_ = built;
}

void PathFinder::check_corridor(const Plan& plan, const SearchRequest& request,
                                std::size_t target) {
  constexpr double worthwhile = 0.99;
  Route rival(query_.workspace.context.scratch());
  find_cheapest_corridor(request, *check_spacing_, worthwhile * path_.cost, rival);
  if (rival.found) keep_if_cheaper({query_, plan, request, rival, options_}, target);
}

void PathFinder::describe_ends(Path& path) const {
  const std::vector<Target>& targets = query_.workspace.targets;
  const auto goal = std::ranges::find(targets, path.goal, &Target::index);
  tell_of_end(query_, 0, from_, start_.value_or(SnappedPoint{}), path);
  if (goal == targets.end()) {
    tell_of_end(query_, 1, {}, {}, path);
  } else {
    tell_of_end(query_, 1, goals_[path.goal], goal->point, path);
  }
  query_.version.cost_table().list_unknown_names(query_.filter, path.warnings);
}

void require_support_for_costs(const Query& query, const Loaded<Planner>& planner) {
  if (planner.info.has(Capability::area_costs)) return;
  if (!query.version.cost_table().matter(query.costs)) return;
  throw Error(
      fmt::format("the plugin {} ignores area costs, but the costs make some of this "
                  "mesh's areas dearer than others, or forbid them",
                  planner.label()),
      fmt::format("choose a planner that honours them, such as planner.use={}, or give every area "
                  "type the same cost",
                  default_plugins(Planner::stage).front()));
}

}  // namespace navkiln
