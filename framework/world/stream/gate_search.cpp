#include "gate_search.hpp"

#include <cmath>

namespace navkiln::streaming {
namespace {

// Ways through gates zigzag a little, so even on open ground they are longer than a straight line.
// An estimate that allows for some of that expands far fewer nodes, and keeps the route straight.
constexpr double weight = 1.004;

}  // namespace

GateSearch::GateSearch(GateGraph& graph, std::span<const Approach> departures,
                       std::vector<Destination> destinations)
    : graph_(graph), destinations_(std::move(destinations)) {
  for (std::size_t index = 0; index < destinations_.size(); ++index) {
    for (const Approach& arrival : destinations_[index].arrivals) {
      arrivals_.emplace(arrival.tile.value, std::pair(index, &arrival));
      if (arrival.direct < best_.cost) best_ = {arrival.direct, index};
    }
  }
  for (const Approach& departure : departures) {
    reach_gates(departure.tile, graph.ways_of(departure.tile), none,
                [&](std::uint32_t gate) { return departure.costs[gate]; });
  }
}

std::uint32_t GateSearch::first_node_of(TileId tile, const Ways& ways) {
  constexpr std::size_t for_a_tile = 64;
  const auto [first, is_new] = first_nodes_.try_emplace(tile.value, nodes_.size());
  if (is_new && ways.size() > 0) {
    tiles_.emplace_back(first->second, tile);
    nodes_.resize(nodes_.size() + ways.size());
    keep_up(charge_,
            tiles_.size() * for_a_tile + nodes_.size() * sizeof(Node) * 9 / 8 +
                open_count_ * 2 * sizeof(std::uint64_t),
            graph_.query().streamer.file().cache());
  }
  return first->second;
}

GateId GateSearch::gate_of(std::uint32_t node) const {
  const auto& [first, tile] =
      *(std::ranges::upper_bound(tiles_, node, {}, &std::pair<std::uint32_t, TileId>::first) - 1);
  return {tile, node - first};
}

double GateSearch::estimate(Vec3 place) const {
  double nearest = infinity;
  for (const Destination& destination : destinations_) {
    nearest = std::min(nearest, ground_distance_squared(place, destination.position));
  }
  return weight * graph_.least_rate() * std::sqrt(nearest);
}

template <class CostTo>
void GateSearch::reach_gates(TileId tile, const Ways& ways, std::uint32_t parent,
                             const CostTo& cost_to) {
  const std::uint32_t first = first_node_of(tile, ways);
  auto node = nodes_.begin() + first;
  for (std::uint32_t gate = 0; gate < ways.size(); ++gate, ++node) {
    const auto cost = static_cast<float>(cost_to(gate));
    if (!(cost < node->cost)) continue;
    *node = {cost, parent};
    open_.push(cost + estimate(graph_.position_of(tile, ways.table->gates[gate])), first + gate);
    ++open_count_;
  }
}

void GateSearch::enter(GateId entry, const Ways& ways, std::uint32_t parent, double cost) {
  reach_gates(entry.tile, ways, parent,
              [&](std::uint32_t gate) { return cost + ways.cost(entry.index, gate); });
  for (auto [found, last] = arrivals_.equal_range(entry.tile.value); found != last; ++found) {
    const auto [destination, arrival] = found->second;
    const double total = cost + arrival->costs[entry.index];
    if (std::pair(total, destination) < std::pair(best_.cost, best_.destination) &&
        total < infinity) {
      best_ = {total, destination, parent};
    }
  }
}

std::optional<Vec3> GateSearch::advance() {
  const std::uint32_t node = open_.pop();
  --open_count_;
  const float cost = nodes_[node].cost;
  if (std::signbit(cost)) return std::nullopt;
  nodes_[node].cost = -cost;
  const GateId exit = gate_of(node);
  graph_.for_each_entry(exit, false, [&](GateId entry, const Ways& ways, double step) {
    enter(entry, ways, node, cost + step);
  });
  return graph_.position_of(exit.tile, graph_.ways_of(exit.tile).table->gates[exit.index]);
}

CoarseRoute GateSearch::route() {
  CoarseRoute route{.destination = best_.destination, .cost = best_.cost};
  for (std::uint32_t node = best_.parent; node != none; node = nodes_[node].parent) {
    const auto [tile, index] = gate_of(node);
    const Ways ways = graph_.ways_of(tile);
    const Gate& gate = ways.table->gates[index];
    Step& step =
        route.steps.emplace_back(Step{tile, {graph_.position_of(tile, gate), gate.polygon}});
    if (index < ways.table->portal_gates()) continue;
    const LinkGate& link = ways.table->links[index - ways.table->portal_gates()];
    step.far_end = graph_.position_of(tile, {link.far_x, 0, link.far_z});
  }
  std::ranges::reverse(route.steps);
  return route;
}

}  // namespace navkiln::streaming
