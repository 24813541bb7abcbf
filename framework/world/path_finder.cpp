#include "path_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "default_plugins.hpp"
#include "path_builder.hpp"
#include "reach.hpp"

namespace navkiln {
namespace {

// No way costs less than this for a unit of ground distance.
double least_rate(const Query& query) {
  double rate = query.costs.cheapest;
  for (const PassageId id : query.view.passages.ids()) {
    const Passage& passage = query.view.passages[id];
    if (!query.allows(passage)) continue;
    const double span = ground_distance(passage.from.position, passage.to.position);
    if (query.costs.of(passage) < rate * span) rate = query.costs.of(passage) / span;
  }
  return rate;
}

void require_support_for_links(const Query& query, const Loaded<Planner>& planner,
                               const MeshPoint& start) {
  if (query.view.passages.empty() || planner.info.has(Capability::links)) return;
  for (const auto& [island, id] : query.version.departures(query.mesh.island(start.polygon))) {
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

// Searches from one start to one target after another, and keeps the cheapest path.
class PathFinder {
 public:
  PathFinder(const Query& query, const PathOptions& options, Path& path)
      : query_(query),
        options_(options),
        choice_(query.shared_state.planner(options.planner)),
        path_(path) {}

  void find(const SnappedPoint& start, std::span<Target> targets) {
    query_.list_sides(start, query_.workspace.starts);
    if (targets.size() > 1) sort_by_promise(start, targets);
    try_each(targets);
    if (options_.partial && !path_ && !is_over_budget()) approach(start, targets);
  }

 private:
  [[nodiscard]] bool is_over_budget() const { return path_.status == PathStatus::over_budget; }

  void sort_by_promise(const MeshPoint& start, std::span<Target> targets) const {
    const double rate = least_rate(query_);
    for (Target& target : targets) {
      target.least_cost = rate * ground_distance(start.position, target.point.position);
    }
    std::sort(targets.begin(), targets.end(), [](const Target& a, const Target& b) {
      return std::pair(a.least_cost, a.index) < std::pair(b.least_cost, b.index);
    });
  }

  // An end on a pinch vertex belongs to every fan of polygons there, so each is tried.
  void try_each(std::span<const Target> targets) {
    for (const Target& target : targets) {
      if (!target.point.polygon.valid()) continue;
      if (path_ && target.least_cost >= path_.cost) return;
      if (path_.status == PathStatus::off_mesh) path_.status = PathStatus::unreachable;
      query_.list_sides(target.point, query_.workspace.goals);
      for (const MeshPoint& start : query_.workspace.starts) {
        for (const MeshPoint& goal : query_.workspace.goals) {
          if (may_lead(start, goal)) search(start, goal, target.index);
          if (is_over_budget()) return;
        }
      }
    }
  }

  [[nodiscard]] bool may_lead(const MeshPoint& start, const MeshPoint& goal) const {
    if (query_.mesh.island(start.polygon) == query_.mesh.island(goal.polygon)) return true;
    return !query_.view.passages.empty() &&
           Reach::of_islands(query_, {&start, 1}).includes(goal.polygon);
  }

  void approach(const MeshPoint& start, std::span<const Target> targets) {
    const Reach reach = Reach::exact(query_, query_.workspace.starts);
    Target closest;
    double least_gap = infinity;
    for (const Target& target : targets) {
      (void)query_.fresh_scratch();
      const MeshPoint point = reach.closest_to(target.point.position, start);
      const double gap = distance(point.position, target.point.position);
      if (gap >= least_gap && closest.point.polygon.valid()) continue;
      least_gap = gap;
      closest = {target.index, {point}};
    }
    try_each({&closest, 1});
    if (path_) path_.status = PathStatus::partial;
  }

  void search(const MeshPoint& start, const MeshPoint& goal, std::size_t index) {
    const Loaded<Planner>& planner = choice_.setup.planner;
    require_support_for_costs(query_, planner);
    require_support_for_links(query_, planner, start);
    const Plan& plan = query_.version.plan(choice_);
    const SearchRequest request{.queries = *plan.queries,
                                .from = plan.for_planner(start),
                                .to = plan.for_planner(goal),
                                .costs = costs_for(plan, query_),
                                .update = plan.update.get(),
                                .budget = options_.budget - path_.expanded,
                                .trace = options_.trace};
    Searcher& searcher = plan.preparation->searcher();
    Route route(query_.fresh_scratch());
    StageContext& context = query_.workspace.context;
    context.set_stage(Planner::stage);
    planner.call([&](const Planner&) { searcher.search(request, route, context); });

    path_.expanded += route.expanded;
    for (const Vec3 node : route.trace)
      path_.trace.push_back(query_.shared_state.frame.to_level(node));
    if (route.over_budget || route.expanded > request.budget) {
      clear_way(path_, PathStatus::over_budget);
    } else if (route.found) {
      keep_if_cheaper({query_, plan, request, route, options_}, index);
    }
  }

  void keep_if_cheaper(const FoundRoute& found, std::size_t index) {
    Path& built = path_ ? query_.workspace.rival : path_;
    build_path(found, built);
    built.goal = index;
    if (built.cost >= path_.cost) return;
    built.expanded = path_.expanded;
    built.version = path_.version;
    built.trace = path_.trace;
    path_ = built;
  }

  const Query& query_;
  const PathOptions& options_;
  const PlannerChoice& choice_;
  Path& path_;
};

}  // namespace

void find_path(const Query& query, const GivenPoint& from, std::span<const GivenPoint> goals,
               const PathOptions& options, Path& path) {
  PathFinder finder(query, options, path);
  const std::optional<SnappedPoint> start = query.snapped(from, "path's start");

  std::vector<Target>& targets = query.workspace.targets;
  targets.clear();
  for (const GivenPoint& goal : goals) {
    const SnappedPoint off_mesh{{query.turned(goal.position, "path's goal")}};
    targets.push_back({targets.size(), query.snapped(goal, "path's goal").value_or(off_mesh)});
  }

  clear_way(path, start && goals.empty() ? PathStatus::unreachable : PathStatus::off_mesh);
  path.trace.clear();
  path.expanded = 0;
  path.version = query.version.number();
  if (start) finder.find(*start, targets);

  const auto goal = std::ranges::find(targets, path.goal, &Target::index);
  tell_of_end(query, 0, from, start.value_or(SnappedPoint{}), path);
  if (goal == targets.end()) {
    tell_of_end(query, 1, {}, {}, path);
  } else {
    tell_of_end(query, 1, goals[path.goal], goal->point, path);
  }
  query.version.cost_table().list_unknown_names(query.filter, path.warnings);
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
