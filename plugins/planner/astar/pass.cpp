#include "pass.hpp"

#include <navkiln/compiler.hpp>
#include <navkiln/kit/search/expansion.hpp>
#include <utility>

namespace navkiln::astar {
namespace {

// A way must be better by more than rounding, so that none improves on a part of itself.
constexpr double clearly_less = 1 - 1e-12;

}  // namespace

void Pass::begin(const SearchRequest& request, const Features& features, Heuristic& heuristic,
                 const Rules& rules) {
  features_ = &features;
  heuristic_ = &heuristic;
  rules_ = rules;
  has_new_ground_ = !features.new_ground().empty();
  goal_rank_ = features.rank_of(request.to);

  StopRules stops = StopRules::of(request, features.all_links());
  if (rules.stops == Stops::plain) stops = {.has_fixed_stops = false};
  graph_.begin(request, stops, rules.to_beat);
  may_turn_back_ = stops.splits_where_cost_changes;
  checks_entrances_ = rules.slack > 0 || (rules.stops == Stops::fixed && stops.splits_long_portals);

  // A dead end may hold a road that is worth going in for. That saves little behind a short portal.
  widest_dead_end_ = rules.stops == Stops::fixed ? -1 : graph_.shortest_long();

  open_.clear();
  next_ = {};
  foremost_ = PortalGraph::start;
  least_to_go_ = infinity;
  expand(PortalGraph::start);
}

bool Pass::run(const SearchRequest& request, Route& route) {
  while (next_.valid() || (!open_.empty() && open_.lowest_key() < graph_.best_cost())) {
    const StopId id = next_.valid() ? std::exchange(next_, {}) : StopId(open_.pop());
    const Stop& stop = graph_[id];
    if (stop.expanded) continue;
    const bool is_reopened_entrance = checks_entrances_ && graph_.entrance_of(stop.polygon) == id;
    if (!is_reopened_entrance && is_outdone(stop.polygon, stop.position, stop.cost)) continue;
    if (!kit::may_expand(request, stop.position, route)) {
      next_ = id;
      return false;
    }
    const double to_go = stop.estimate - stop.cost;
    foremost_ = to_go < least_to_go_ ? id : foremost_;
    least_to_go_ = std::min(least_to_go_, to_go);
    expand(id);
  }
  return true;
}

MeshPoint Pass::trace_foremost(Route& route) {
  graph_.trace_back(foremost_, route);
  return {graph_[foremost_].position, graph_[foremost_].polygon};
}

void Pass::expand(StopId id) {
  const Stop from = graph_[id];
  graph_[id].expanded = true;
  if (checks_entrances_) graph_.note_entrance(id);

  const std::span<Exit> exits = exits_of(from);
  if (rules_.stops != Stops::fixed) cross_at_sliders(id, from, exits);
  if (rules_.stops == Stops::plain) return;

  for (const Exit& exit : exits) {
    if (rules_.stops == Stops::fixed || needs_fixed_stops(from, exit))
      cross_at_fixed_stops(id, from, exit);
  }
  take_links(id, from);
}

// A slider suits the aim that seems best from where the way comes. On a long portal that may be far
// from where a way to a link or a road has to cross. Where the cost changes, half as long will do.
bool Pass::needs_fixed_stops(const Stop& from, const Exit& exit) const {
  if (2 * exit.width <= graph_.shortest_long()) return false;
  const MeshView& mesh = graph_.mesh();
  return graph_.rate_in(mesh.corners[exit.edge].neighbour) != graph_.rate_in(from.polygon) ||
         graph_.is_long(mesh.start(exit.edge), mesh.end(exit.edge));
}

// Whether an edge of the terrain leads into a dead end that holds nothing for this pass.
NAVKILN_ALWAYS_INLINE inline bool Pass::is_needless(CornerId edge) const {
  const Guide& guide = features_->guide();
  const bool may_hold_road = may_turn_back_ && guide.widths[edge] > widest_dead_end_;
  const bool holds_link = rules_.stops != Stops::plain && features_->has_new_link_behind(edge);
  return (int{guide.dead_ends.misleads(edge, goal_rank_)} & int{!may_hold_road} &
          int{!holds_link}) != 0;
}

// Weeds out walls, and what cannot pay, without a branch for each edge. Turning back pays only
// after a stretch on cheaper ground.
std::span<Pass::Exit> Pass::exits_of(const Stop& from) {
  const MeshView& mesh = graph_.mesh();
  const Guide& guide = features_->guide();
  const IdRange<CornerId> edges = mesh.polygons[from.polygon].corners;
  if (exits_.size() < edges.size()) exits_.resize(edges.size());
  const std::uint32_t shift = features_->places().corner_shift(from.polygon);
  const bool is_on_terrain = shift != Correspondence::no_shift;
  const double rate = graph_.rate_in(from.polygon);
  const bool turns_back =
      may_turn_back_ && from.parent.valid() && rate < graph_.rate_in(graph_[from.parent].polygon);
  const CornerId no_return = turns_back ? CornerId() : from.portal;

  std::size_t count = 0;
  for (const CornerId edge : edges) {
    const CornerId twin = mesh.corners[edge].twin;
    const bool is_dead_end = is_on_terrain && is_needless(edge + shift);
    exits_[count].edge = edge;
    count += int{twin.valid()} & int{twin != no_return} & int{!is_dead_end};
  }
  if (has_new_ground_ && is_on_terrain)
    count = add_opened_dead_ends(edges, shift, no_return, count);

  std::size_t allowed = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const CornerId edge = exits_[i].edge;
    const double rate_behind = graph_.rate_in(mesh.corners[edge].neighbour);
    if (rate_behind == infinity) continue;
    Exit& exit = exits_[allowed++];
    exit.edge = edge;
    exit.width = is_on_terrain ? guide.widths[edge + shift]
                               : ground_distance(mesh.start(edge), mesh.end(edge));
    exit.rate_along = std::min(rate, rate_behind);
  }
  return {exits_.data(), allowed};
}

// Appends to the first `count` exits those that may lead to new ground. Returns how many there are.
std::size_t Pass::add_opened_dead_ends(IdRange<CornerId> edges, std::uint32_t shift,
                                       CornerId no_return, std::size_t count) {
  for (const CornerId edge : edges) {
    const Corner& corner = graph_.mesh().corners[edge];
    if (corner.twin.valid() && corner.twin != no_return && is_needless(edge + shift) &&
        features_->new_ground().may_lie_behind(edge + shift, corner.neighbour)) {
      exits_[count++].edge = edge;
    }
  }
  return count;
}

NAVKILN_ALWAYS_INLINE inline Portal Pass::portal_of(PolygonId polygon, const Exit& exit) {
  return heuristic_->portal_at(graph_.mesh(), polygon, exit.edge, exit.width, exit.rate_along);
}

// All crossings are worked out before any is used, so that no mispredicted branch holds them up.
void Pass::cross_at_sliders(StopId id, const Stop& from, std::span<Exit> exits) {
  const double rate = graph_.rate_in(from.polygon);
  for (Exit& exit : exits) {
    const auto [position, to_go] =
        heuristic_->best_crossing(portal_of(from.polygon, exit), from.position, rate);
    exit.cost = from.cost + rate * ground_distance(from.position, position);
    exit.crossing = {{position.x, position.y, position.z}, to_go};
  }
  for (const auto& [edge, width, rate_along, crossing, cost] : exits) {
    if (is_outdone(graph_.mesh().corners[edge].neighbour, crossing.position, cost)) continue;
    const StopId slider = graph_.slider_on(edge);
    if (!improves(slider, cost + crossing.to_go)) continue;
    // One that other ways lead through must stay where it is, so it gets a successor.
    const bool is_in_use = graph_[slider].expanded || slider == graph_.last();
    open(id, is_in_use ? graph_.renew_slider_on(edge) : slider, crossing, cost);
  }
}

void Pass::cross_at_fixed_stops(StopId id, const Stop& from, const Exit& exit) {
  const double rate = graph_.rate_in(from.polygon);
  const Portal portal = portal_of(from.polygon, exit);
  for (const StopId to : graph_.stops_on(exit.edge)) {
    const Vec3 position = graph_[to].position;
    const double cost = from.cost + rate * ground_distance(from.position, position);
    if (cost < graph_[to].cost) relax(id, to, heuristic_->crossing_at(portal, position), cost);
  }
}

void Pass::take_links(StopId id, const Stop& from) {
  graph_.for_each_link(from, [&](StopId to, double cost) {
    if (from.cost + cost >= graph_[to].cost) return;
    const MeshPoint end{graph_[to].position, graph_[to].polygon};
    relax(id, to, {end.position, heuristic_->to_go(end)}, from.cost + cost);
  });
}

// Whether a point is as cheaply reached from the stop at which its polygon was last expanded.
NAVKILN_ALWAYS_INLINE inline bool Pass::is_outdone(PolygonId polygon, Vec3 position, double cost) {
  if (!checks_entrances_) return false;
  const Stop& entrance = graph_[graph_.entrance_of(polygon)];
  const double rival =
      entrance.cost + graph_.rate_in(polygon) * ground_distance(entrance.position, position);
  return (int{entrance.polygon == polygon} & int{rival < cost * (clearly_less + rules_.slack)}) !=
         0;
}

bool Pass::improves(StopId id, double estimate) {
  return estimate < std::min(graph_[id].estimate, graph_.best_cost()) * clearly_less;
}

void Pass::relax(StopId parent, StopId id, const Crossing& crossing, double cost) {
  if (improves(id, cost + crossing.to_go)) open(parent, id, crossing, cost);
}

void Pass::open(StopId parent, StopId id, const Crossing& crossing, double cost) {
  Stop& stop = graph_[id];
  stop.position = crossing.position;
  stop.cost = cost;
  stop.estimate = cost + crossing.to_go;
  stop.parent = parent;
  stop.expanded = false;
  graph_.try_to_arrive(id);
  open_.push(cost + rules_.weight * crossing.to_go, id.value);
}

}  // namespace navkiln::astar
