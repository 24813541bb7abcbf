#include "streamed_search.hpp"

#include <algorithm>

#include "gate_flood.hpp"
#include "path_builder.hpp"

namespace navkiln::streaming {
namespace {

// Tiles that could save no more than this share of a path's cost are not read for it.
constexpr double tolerance = 0.005;

// A leg that ends at a gate may go a part of a tile out of its way. That must be little beside its
// length, which is at least so many sides.
constexpr double shortest_leg = 16;

// `leg` starts where `path` ends.
void append(const Path& leg, Path& path) {
  if (!path.points.empty()) path.points.pop_back();
  for (PathLink link : leg.links) {
    link.point += path.points.size();
    path.links.push_back(std::move(link));
  }
  path.points.insert(path.points.end(), leg.points.begin(), leg.points.end());
  path.polygons.insert(path.polygons.end(), leg.polygons.begin(), leg.polygons.end());
  path.polygons.erase(std::ranges::unique(path.polygons).begin(), path.polygons.end());
  path.length += leg.length;
  path.ground_length += leg.ground_length;
  path.cost += leg.cost;
  path.graph_cost += leg.graph_cost;
}

// Whether a way between two points can pass through a box within that length.
bool is_within(double length, Vec3 from, Vec3 to, const Bounds& box) {
  return distance_to_box(from, box) + distance_to_box(to, box) <= length;
}

}  // namespace

StreamedSearch::StreamedSearch(const Timeline& timeline, const GivenPoint& from,
                               std::vector<GivenPoint> goals, PathOptions options, Pace pace)
    : query_(timeline, options),
      from_(from),
      goals_(std::move(goals)),
      options_(std::move(options)),
      pace_(pace),
      graph_(query_) {
  const PlannerChoice& choice = query_.shared_state->planner(options_.planner);
  if (pace == Pace::in_slices) require_support_for_slices(choice);
  path_.version = query_.version->number();
  begin_trial();
  if (!leg_) begin_route();
}

bool StreamedSearch::advance(std::uint64_t nodes) {
  const auto expanded = [this] { return path_.expanded + (leg_ ? leg_->search->expanded() : 0); };
  const std::uint64_t pause = expanded() + std::min(nodes, UINT64_MAX - expanded());
  while (!has_finished_) {
    if (leg_) {
      if (!leg_->search->advance(pause - std::min(pause, expanded()))) return false;
      end_leg();
    } else if (coarse_) {
      advance_route(pause);
      if (coarse_) return false;
    } else {
      begin_next_leg();
    }
  }
  return true;
}

const Path& StreamedSearch::path() {
  if (has_finished_) return path_;
  partial_ = path_;
  if (leg_) {
    Path leg = leg_->search->path();
    leg_->visit.give_out(leg);
    append(leg, partial_);
    partial_.expanded += leg.expanded;
    if (leg_->is_a_trial)
      std::tie(partial_.ends, partial_.snapped) = std::tie(leg.ends, leg.snapped);
  } else if (partial_.points.empty()) {
    partial_.points = {path_.ends[0].position};
  }
  partial_.status = PathStatus::partial;
  return partial_;
}

// Only if the anchors have all the ends.
void StreamedSearch::begin_trial() {
  const std::shared_ptr<const Window>& anchored = query_.state().anchored;
  const auto is_held = [&](const GivenPoint& goal) {
    return anchored->has_all(query_.tiles_round(goal, "path's goal"));
  };
  if (!anchored || !anchored->has_all(query_.tiles_round(from_, "path's start")) ||
      !std::ranges::all_of(goals_, is_held)) {
    return;
  }
  leg_.emplace(query_, anchored).is_a_trial = true;
  search_leg(from_, goals_);
}

bool StreamedSearch::needs_no_other_tiles(const Path& trial) const {
  if (trial.status == PathStatus::over_budget || !trial.ends[0].polygon.valid()) return true;
  if (trial.status != PathStatus::ok)
    return trial.status == PathStatus::off_mesh && !options_.partial;
  const Frame frame = query_.shared_state->frame;
  const Vec3 start = frame.from_level(trial.ends[0].position);
  const double longest = trial.cost > 0 ? trial.cost * (1 - tolerance) / graph_.least_rate() : 0;
  return std::ranges::all_of(goals_, [&](const GivenPoint& given) {
    const bool is_found = &given == &goals_[trial.goal];
    const Vec3 goal = frame.from_level(is_found ? trial.ends[1].position : given.position);
    const double length = longest + (is_found ? 0 : query_.options.snap->across);
    const Vec3 middle = lerp(start, goal, 0.5);
    return query_.state().anchored->has_all(query_.directory().touching(
        column_round(middle, middle, length / 2), std::bind_front(is_within, length, start, goal)));
  });
}

void StreamedSearch::begin_route() {
  const End& start = start_.emplace(query_.locate(from_, "path's start"));
  for (const GivenPoint& goal : goals_) ends_.push_back(query_.locate(goal, "path's goal"));
  path_.ends = {start.answer, ends_.empty() ? MeshPoint() : ends_[0].answer};
  path_.snapped = {start.moved, ends_.empty() ? infinity : ends_[0].moved};
  if (start.sides.empty()) return finish(PathStatus::off_mesh);
  if (ends_.empty()) return finish(PathStatus::unreachable);

  Reachable reachable(graph_, start, ends_[0].position());
  std::vector<Destination> destinations;
  for (std::size_t goal = 0; goal < ends_.size(); ++goal) {
    Destination destination{ends_[goal].position(), graph_.approaches(ends_[goal], &start)};
    if (!reachable.includes(destination.arrivals)) continue;
    destinations.push_back(std::move(destination));
    aims_.push_back(goal);
  }
  if (destinations.empty() && options_.partial) {
    const Frame frame = query_.shared_state->frame;
    MeshPoint closest;
    double least_gap = infinity;
    for (std::size_t goal = 0; goal < ends_.size(); ++goal) {
      const MeshPoint point = reachable.closest_to(ends_[goal].position());
      const double gap = distance(frame.from_level(point.position), ends_[goal].position());
      if (gap >= least_gap && !aims_.empty()) continue;
      std::tie(closest, least_gap, aims_) = std::tuple(point, gap, std::vector{goal});
    }
    closest_ = query_.locate(closest, "path's goal");
    destinations.push_back({closest_->position(), graph_.approaches(*closest_, &start)});
  }
  const auto is_on_mesh = [](const End& end) { return !end.sides.empty(); };
  if (destinations.empty()) {
    return finish(std::ranges::any_of(ends_, is_on_mesh) ? PathStatus::unreachable
                                                         : PathStatus::off_mesh);
  }
  coarse_.emplace(graph_, reachable.departures(), std::move(destinations));
}

void StreamedSearch::advance_route(std::uint64_t pause) {
  while (!coarse_->has_finished()) {
    if (path_.expanded >= options_.budget) return finish(PathStatus::over_budget);
    if (path_.expanded >= pause) return;
    const std::optional<Vec3> node = coarse_->advance();
    if (node) ++path_.expanded;
    if (node && options_.trace) path_.trace.push_back(query_.shared_state->frame.to_level(*node));
  }
  route_ = coarse_->route();
  coarse_.reset();
  if (route_.cost == infinity) finish(PathStatus::unreachable);
}

const End& StreamedSearch::end_of_route() const {
  return closest_ ? *closest_ : ends_[aims_[route_.destination]];
}

// The tile, and those of its neighbours that a way as cheap as the route could cross.
TileSet StreamedSearch::tiles_round(TileId tile) const {
  const TileDirectory& directory = query_.directory();
  const End& goal = end_of_route();
  const double longest = graph_.least_rate() > 0 ? route_.cost / graph_.least_rate() : infinity;
  const double half = directory.grid().side / 2;
  TileSet tiles =
      directory.touching(directory.grid().square(directory[tile].key).grown({half, 0, half}),
                         std::bind_front(is_within, longest, start_->position(), goal.position()));
  add_tiles({tile}, tiles);
  return tiles;
}

TileSet StreamedSearch::tiles_for(const Step& step) const {
  TileSet tiles = tiles_round(step.tile);
  if (!step.far_end) return tiles;
  for (const Vec3 end : {step.gate.position, *step.far_end}) {
    add_tiles(query_.directory().near(end, query_.streamer.link_reach()), tiles);
  }
  return tiles;
}

void StreamedSearch::begin_next_leg() {
  const Streamer& streamer = query_.streamer;
  const Frame frame = query_.shared_state->frame;
  const auto place_of = [&](const Step& step) {
    return GivenPoint{frame.to_level(step.gate.position), step.gate.polygon};
  };
  const Step* last = steps_done_ > 0 ? &route_.steps[steps_done_ - 1] : nullptr;
  const GivenPoint from = last != nullptr ? place_of(*last) : from_;
  TileSet tiles = last != nullptr ? tiles_for(*last) : start_->tiles;
  std::size_t weight = streamer.weight_of(tiles);
  Vec3 place = last != nullptr ? last->gate.position : start_->position();
  double length = 0;
  for (bool is_full = false; steps_done_ < route_.steps.size(); ++steps_done_) {
    if (is_full) {
      leg_.emplace(query_, streamer.window(*query_.version, tiles));
      return search_leg(from, {place_of(route_.steps[steps_done_ - 1])});
    }
    const Step& step = route_.steps[steps_done_];
    weight += query_.add_weighed(tiles_for(step), tiles);
    length += ground_distance(place, step.gate.position);
    place = step.far_end.value_or(step.gate.position);
    is_full = weight > streamer.weight_of_a_part() &&
              length > shortest_leg * query_.directory().grid().side;
  }

  // The route is too coarse to choose among goals that are close together.
  const End& goal = end_of_route();
  add_tiles(goal.tiles, tiles);
  for (const Side& side : goal.sides) add_tiles(tiles_round(side.tile), tiles);
  Leg& leg = leg_.emplace(query_, streamer.window(*query_.version, tiles));
  std::vector<GivenPoint> goals;
  for (const std::size_t aim : aims_) {
    if (!closest_ && !leg.visit.window().has_all(ends_[aim].tiles)) continue;
    leg.goals.push_back(aim);
    goals.push_back(closest_ ? closest_->answer : goals_[aim]);
  }
  search_leg(from, std::move(goals));
}

void StreamedSearch::search_leg(const GivenPoint& from, std::vector<GivenPoint> goals) {
  PathOptions options = options_;
  options.partial = false;
  options.budget -= std::min(options.budget, path_.expanded);
  for (GivenPoint& goal : goals) goal = leg_->visit.taken_in(goal);
  leg_->search.emplace(leg_->visit.timeline(), leg_->visit.taken_in(from), std::move(goals),
                       std::move(options), pace_);
  if (!leg_->is_a_trial) {
    leg_->search->check_corridors(query_.directory().grid().side / bends_in_a_side);
  }
}

void StreamedSearch::end_leg() {
  Path leg = leg_->search->path();
  leg_->visit.give_out(leg);
  const bool is_a_trial = leg_->is_a_trial;
  const std::vector<std::size_t> goals = std::move(leg_->goals);
  leg_.reset();
  if (is_a_trial && needs_no_other_tiles(leg)) {
    path_ = std::move(leg);
    has_finished_ = true;
    return;
  }
  path_.expanded += leg.expanded;
  path_.trace.insert(path_.trace.end(), leg.trace.begin(), leg.trace.end());
  if (is_a_trial) return begin_route();
  if (!leg)
    return finish(leg.status == PathStatus::off_mesh ? PathStatus::unreachable : leg.status);
  append(leg, path_);
  if (goals.empty()) return;
  path_.goal = goals[leg.goal];
  path_.ends[1] = ends_[path_.goal].answer;
  path_.snapped[1] = ends_[path_.goal].moved;
  finish(closest_ ? PathStatus::partial : PathStatus::ok);
}

void StreamedSearch::finish(PathStatus status) {
  path_.status = status;
  if (!path_) clear_way(path_, status);
  query_.version->cost_table().list_unknown_names(
      {options_.costs, options_.avoid, options_.require}, path_.warnings);
  coarse_.reset();
  has_finished_ = true;
}

}  // namespace navkiln::streaming
