#include "portal_graph.hpp"

#include <algorithm>

namespace navkiln::astar {
namespace {

constexpr double stops_per_trip = 8;
constexpr double stops_per_uniform_trip = 4;  // the smoother moves every bend, so fewer do
constexpr int most_halvings = 12;  // ends the halving where both ends of a trip are on the portal

}  // namespace

void PortalGraph::begin(const SearchRequest& request, const OpenLinks& links) {
  for (const Stop& stop : stops_) {
    if (stop.portal.valid()) of_portal_[stop.portal] = {};
    if (stop.passage.valid()) of_passage_[stop.passage] = {};
  }
  request_ = &request;
  mesh_ = request.queries.mesh();
  if (of_portal_.size() < mesh_.corners.size()) of_portal_.resize(mesh_.corners.size());
  if (of_passage_.size() < mesh_.passages.size()) of_passage_.resize(mesh_.passages.size());
  stops_.assign(1, {.position = request.from.position, .cost = 0, .polygon = request.from.polygon});
  takes_links_ = links.any;
  one_stop_each_ = request.costs.uniform && !links.any;
  shortcut_trip_ = links.least_cost / request.costs.cheapest;
  best_cost_ = infinity;
  last_ = {};
  try_to_arrive(start);
}

void PortalGraph::add_stops_beside(Stop middle) {
  const Vec3 a = mesh_.start(middle.portal);
  const Vec3 b = mesh_.end(middle.portal);
  const PolygonId before = mesh_.corners[mesh_.corners[middle.portal].twin].neighbour;
  if (rate_in(before) == rate_in(middle.polygon) && !is_long(a, b)) return;
  for (const Vec3 end : {a, b}) {
    stops_[stops_.add(middle)].position = end;
    add_stops_between(middle, end, middle.position, 1);
  }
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
bool PortalGraph::is_long(Vec3 a, Vec3 b) const {
  const auto away = [&](const MeshPoint& end) {
    return ground_distance(end.position, nearest_on_segment(end.position, a, b));
  };
  const double from_start = away(request_->from);
  const double from_goal = away(request_->to);
  const double walk = std::max(from_start + from_goal,
                               ground_distance(request_->from.position, request_->to.position));
  // A shortcut leaves of the trip only the walks to it and from it, so stops crowd towards the
  // ends.
  const double ride = std::max({shortcut_trip_, 4 * std::min(from_start, from_goal), walk / 16});
  const double stops = request_->costs.uniform ? stops_per_uniform_trip : stops_per_trip;
  return ground_distance(a, b) * stops > std::min(walk, ride);
}

StopId PortalGraph::stop_after(PassageId passage) {
  StopId& stop = of_passage_[passage];
  if (!stop.valid()) {
    const MeshPoint& end = mesh_.passages[passage].to;
    stop = stops_.add({.position = end.position, .polygon = end.polygon, .passage = passage});
  }
  return stop;
}

StopId PortalGraph::renew_stop_on(CornerId portal) {
  const StopId stop = stops_.add({.polygon = mesh_.corners[portal].neighbour, .portal = portal});
  of_portal_[portal] = {stop, stop + 1};
  return stop;
}

void PortalGraph::finish(Route& route) const {
  if (route.over_budget || !last_.valid()) return;
  std::uint32_t portals = 0;
  for (StopId id = last_; id != start; id = stops_[id].parent) {
    if (stops_[id].portal.valid()) ++portals;
  }
  route.corridor.resize(portals);
  for (StopId id = last_; id != start; id = stops_[id].parent) {
    const Stop& stop = stops_[id];
    if (stop.portal.valid()) {
      route.corridor[--portals] = stop.portal;
    } else {
      route.links.push_back({portals, stop.passage});
    }
  }
  std::reverse(route.links.begin(), route.links.end());
  route.graph_cost = best_cost_;
  route.found = true;
}

}  // namespace navkiln::astar
