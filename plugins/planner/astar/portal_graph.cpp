#include "portal_graph.hpp"

#include <algorithm>

namespace navkiln::astar {
namespace {

constexpr int most_halvings = 12;  // ends the halving where both ends of a trip are on the portal
constexpr double least_ride = 1.0 / 16;  // the share of a trip that a teleporter is taken to leave

// At uniform cost the smoother moves every bend, so fewer do.
double stops_per_trip(const AreaCosts& costs) { return costs.uniform ? 4 : 8; }

}  // namespace

StopRules StopRules::of(const SearchRequest& request, const kit::LinkRates& links) {
  const double link_rate = links.least(request.costs);
  return {.takes_links = link_rate < infinity,
          .splits_long_portals = link_rate < infinity || !request.costs.uniform,
          .splits_where_cost_changes = !request.costs.uniform,
          .has_teleporters = link_rate < request.costs.cheapest};
}

void PortalGraph::begin(const SearchRequest& request, const StopRules& rules, double to_beat) {
  forget_stops();
  mesh_ = request.queries.mesh();
  costs_ = &request.costs;
  from_ = request.from;
  to_ = request.to;
  rules_ = rules;
  const double trip = ground_distance(from_.position, to_.position);
  shortest_long_ = trip * (rules.has_teleporters ? least_ride : 1) / stops_per_trip(*costs_);
  if (slider_on_.size() < mesh_.corners.size()) slider_on_.renew(mesh_.corners.size());
  if (fixed_on_.size() < mesh_.corners.size()) fixed_on_.renew(mesh_.corners.size());
  if (entrance_of_.size() < mesh_.polygons.size()) entrance_of_.renew(mesh_.polygons.size());
  if (after_.size() < mesh_.passages.size()) after_.renew(mesh_.passages.size());
  stops_.add({.position = from_.position, .cost = 0, .polygon = from_.polygon});
  best_cost_ = to_beat;
  last_ = {};
  try_to_arrive(start);
}

void PortalGraph::forget_stops() {
  for (const Stop& stop : stops_) {
    if (has_entrances_) entrance_of_[stop.polygon.value] = start;
    if (stop.passage.valid()) after_[stop.passage.value] = start;
    if (!stop.portal.valid()) continue;
    slider_on_[stop.portal.value] = start;
    if (rules_.has_fixed_stops) fixed_on_[stop.portal.value] = {};
  }
  stops_.clear();
  has_entrances_ = false;
}

IdRange<StopId> PortalGraph::add_stops_on(CornerId portal) {
  const Vec3 a = mesh_.start(portal);
  const Vec3 b = mesh_.end(portal);
  const Corner& corner = mesh_.corners[portal];
  const Stop middle{.position = lerp(a, b, 0.5), .polygon = corner.neighbour, .portal = portal};
  const StopId first = stops_.add(middle);
  const bool cost_changes =
      rules_.splits_where_cost_changes &&
      rate_in(mesh_.corners[corner.twin].neighbour) != rate_in(corner.neighbour);
  if (cost_changes || (rules_.splits_long_portals && is_long(a, b))) {
    for (const Vec3 end : {a, b}) {
      stops_[stops_.add(middle)].position = end;
      add_stops_between(middle, end, middle.position, 1);
    }
  }
  return {first, stops_.next_id()};
}

// NOLINTNEXTLINE(misc-no-recursion): `most_halvings` bounds it
void PortalGraph::add_stops_between(Stop stop, Vec3 a, Vec3 b, int depth) {
  if (depth == most_halvings || !is_long(a, b)) return;
  stop.position = lerp(a, b, 0.5);
  stops_.add(stop);
  add_stops_between(stop, a, stop.position, depth + 1);
  add_stops_between(stop, stop.position, b, depth + 1);
}

// A gap between stops is measured against the shortest trip through it. What a way loses by keeping
// to the stops is then a small share of its length, however large the polygons are.
bool PortalGraph::is_long_where_it_lies(Vec3 a, Vec3 b) const {
  const auto away = [&](const MeshPoint& end) {
    return ground_distance(end.position, nearest_on_segment(end.position, a, b));
  };
  const double from_start = away(from_);
  const double from_goal = away(to_);
  const double walk =
      std::max(from_start + from_goal, ground_distance(from_.position, to_.position));
  // A teleporter leaves of the trip only the walks to it and from it, so stops crowd towards the
  // ends.
  const double ride = std::max(4 * std::min(from_start, from_goal), least_ride * walk);
  const double trip = rules_.has_teleporters ? std::min(walk, ride) : walk;
  return ground_distance(a, b) * stops_per_trip(*costs_) > trip;
}

StopId PortalGraph::stop_after(PassageId passage) {
  StopId& stop = after_[passage.value];
  if (stop == start) {
    const MeshPoint& end = mesh_.passages[passage].to;
    stop = stops_.add({.position = end.position, .polygon = end.polygon, .passage = passage});
  }
  return stop;
}

void PortalGraph::trace_back(StopId last, Route& route) const {
  std::uint32_t portals = 0;
  for (StopId id = last; id != start; id = stops_[id].parent) {
    if (stops_[id].portal.valid()) ++portals;
  }
  route.corridor.resize(portals);
  route.links.clear();
  for (StopId id = last; id != start; id = stops_[id].parent) {
    const Stop& stop = stops_[id];
    if (stop.portal.valid()) {
      route.corridor[--portals] = stop.portal;
    } else {
      route.links.push_back({portals, stop.passage});
    }
  }
  std::reverse(route.links.begin(), route.links.end());
  route.graph_cost = stops_[last].cost;
  route.found = true;
}

void PortalGraph::finish(Route& route) const {
  if (!last_.valid()) return;
  trace_back(last_, route);
  route.graph_cost = best_cost_;
}

}  // namespace navkiln::astar
