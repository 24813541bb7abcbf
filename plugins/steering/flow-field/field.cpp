#include "field.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace navkiln::flow_field {

using kit::on_ground;
using kit::Vec2;

Field::Field(const SharedSearch& request, Memory* memory)
    : request_(request),
      mesh_(request.queries.mesh()),
      epsilon_(request.queries.epsilon()),
      least_rate_(request.costs.cheapest),
      starts_(memory),
      landings_(memory),
      nodes_(memory),
      on_portal_(memory),
      open_(memory) {
  list_landings();
  list_starts();
}

void Field::list_landings() {
  for (const PassageId id : mesh_.passages.ids()) {
    const Passage& passage = mesh_.passages[id];
    if (passage.link == nullptr) continue;
    const double cost = request_.costs.of(passage);
    if (cost == infinity || rate_in(passage.from.polygon) == infinity) continue;
    landings_.push_back({passage.to.polygon, id});
    const double span = ground_distance(passage.from.position, passage.to.position);
    if (cost < least_rate_ * span) least_rate_ = cost / span;
  }
  std::ranges::sort(landings_, {},
                    [](const Landing& it) { return std::pair(it.polygon, it.passage); });
}

// Waiting for one on another island would flood all of the goal's.
void Field::list_starts() {
  const IslandId island = request_.queries.island(request_.goal.polygon);
  for (std::size_t i = 0; i < request_.starts.size(); ++i) {
    const MeshPoint& start = request_.starts[i];
    if (landings_.empty() && request_.queries.island(start.polygon) != island) continue;
    starts_.push_back({start.polygon, i});
    round_starts_.add(start.position);
    shortest_trip_ =
        std::min(shortest_trip_, ground_distance(start.position, request_.goal.position));
  }
  std::ranges::sort(starts_, {}, [](const Start& it) { return std::pair(it.polygon, it.index); });
}

double Field::distance_to_starts(Vec2 point) const {
  const auto& [low, high] = round_starts_;
  return kit::norm(point - Vec2{std::clamp(point.x, low.x, high.x),  //
                                std::clamp(point.z, low.z, high.z)});
}

// At least, on foot.
double Field::trip_through(Vec2 point) const {
  const double to_goal = kit::norm(point - on_ground(request_.goal.position));
  return std::max(distance_to_starts(point) + to_goal, shortest_trip_);
}

// Ways bend at a portal's ends, and anywhere along one at which the cost changes. The gaps between
// nodes are short beside the trip, so that a way loses little where it must keep to them.
IdRange<Field::NodeId> Field::nodes_on(CornerId portal, bool cost_changes) {
  const auto [entry, is_new] = on_portal_.try_emplace(portal.value);
  if (!is_new) return entry->second;

  const Vec2 start = on_ground(mesh_.start(portal));
  const Vec2 end = on_ground(mesh_.end(portal));
  const double length = kit::norm(end - start);
  Node node{.polygon = mesh_.corners[mesh_.corners[portal].twin].neighbour, .portal = portal};
  const NodeId first = nodes_.next_id();
  double along = 0;
  while (along < 1) {
    node.position = start + (end - start) * along;
    nodes_.add(node);
    const double gap = trip_through(node.position) / (cost_changes ? 24 : 8);
    along += std::clamp(gap / length, 1.0 / 256, 0.5);
  }
  node.position = end;
  nodes_.add(node);
  return entry->second = {first, nodes_.next_id()};
}

void Field::open(NodeId id, NodeId next, double cost, const Sight& sight) {
  Node& node = nodes_[id];
  node.next = next;
  node.cost = cost;
  node.sight = sight;
  open_.emplace_back(cost + least_rate_ * distance_to_starts(node.position), id);
  std::ranges::push_heap(open_, std::greater());
}

void Field::reach_starts(NodeId id) {
  const Node& node = nodes_[id];
  for (Start& start : std::ranges::equal_range(starts_, node.polygon, {}, &Start::polygon)) {
    const Vec2 point = on_ground(request_.starts[start.index].position);
    const double cost = node.sight_of(point, epsilon_).cost_at(point, rate_in(node.polygon));
    if (cost >= start.cost) continue;
    start.cost = cost;
    start.next = id;
  }
}

// A way never turns back through a portal, since the taut line through its corridor would not.
void Field::cross_portals(NodeId id) {
  const Node node = nodes_[id];  // a copy, since the table grows
  const double rate = rate_in(node.polygon);
  for (const CornerId edge : mesh_.polygons[node.polygon].corners) {
    const Corner& corner = mesh_.corners[edge];
    if (edge == node.portal || !corner.neighbour.valid()) continue;
    const double rate_beyond = rate_in(corner.neighbour);
    if (rate_beyond == infinity) continue;
    for (const NodeId other : nodes_on(corner.twin, rate_beyond != rate)) {
      if (nodes_[other].is_closed) continue;
      const Vec2 point = nodes_[other].position;
      const Sight sight = node.sight_of(point, epsilon_);
      const double cost = sight.cost_at(point, rate);
      if (cost >= nodes_[other].cost) continue;
      open(other, id, cost,
           rate_beyond == rate
               ? sight.through(on_ground(mesh_.start(edge)), on_ground(mesh_.end(edge)))
               : Sight{point, cost});
    }
  }
}

void Field::follow_links_back(NodeId id) {
  const PolygonId polygon = nodes_[id].polygon;
  for (Landing& landing : std::ranges::equal_range(landings_, polygon, {}, &Landing::polygon)) {
    const Passage& passage = mesh_.passages[landing.passage];
    const Vec2 from = on_ground(passage.from.position);
    const Vec2 to = on_ground(passage.to.position);
    if (!landing.node.valid()) {
      landing.node = nodes_.add(
          {.position = from, .polygon = passage.from.polygon, .passage = landing.passage});
    }
    const double cost = nodes_[id].sight_of(to, epsilon_).cost_at(to, rate_in(polygon)) +
                        request_.costs.of(passage);
    const Node& known = nodes_[landing.node];
    if (!known.is_closed && cost < known.cost) open(landing.node, id, cost, {from, cost});
  }
}

// A*, whose estimate is the distance to the box round the starts.
std::uint64_t Field::spread() {
  if (starts_.empty()) return 0;
  const Vec2 goal = on_ground(request_.goal.position);
  open(nodes_.add({.position = goal, .polygon = request_.goal.polygon}), {}, 0, {goal});

  std::uint64_t expanded = 0;
  auto unsettled = starts_.begin();
  while (!open_.empty()) {
    std::ranges::pop_heap(open_, std::greater());
    const auto [estimate, id] = open_.back();
    open_.pop_back();
    while (unsettled != starts_.end() && unsettled->cost <= estimate) ++unsettled;
    if (unsettled == starts_.end()) break;
    if (std::exchange(nodes_[id].is_closed, true)) continue;
    ++expanded;
    reach_starts(id);
    cross_portals(id);
    follow_links_back(id);
  }
  return expanded;
}

void Field::trace(std::span<Route> routes) const {
  for (const Start& start : starts_) {
    if (!start.next.valid()) continue;
    Route& route = routes[start.index];
    route.found = true;
    route.graph_cost = start.cost;
    for (const Node* node = &nodes_[start.next]; node->next.valid(); node = &nodes_[node->next]) {
      if (node->portal.valid()) {
        route.corridor.push_back(node->portal);
      } else {
        route.links.push_back({static_cast<std::uint32_t>(route.corridor.size()), node->passage});
      }
    }
  }
}

}  // namespace navkiln::flow_field
