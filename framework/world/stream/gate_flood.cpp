#include "gate_flood.hpp"

#include "reach.hpp"

namespace navkiln::streaming {

GateFlood::GateFlood(GateGraph& graph, std::span<const Approach> seeds, Vec3 focus, bool backwards)
    : graph_(graph), focus_(focus), backwards_(backwards) {
  for (const Approach& seed : seeds) {
    const Ways ways = graph.ways_of(seed.tile);
    for (std::uint32_t gate = 0; gate < ways.size(); ++gate) {
      if (seed.costs[gate] < infinity) add({seed.tile, gate}, ways);
    }
  }
}

bool GateFlood::has(GateId gate) const {
  const auto marks = marks_.find(gate.tile.value);
  return marks != marks_.end() && marks->second[gate.index];
}

bool GateFlood::has_any(std::span<const Approach> approaches) const {
  for (const Approach& approach : approaches) {
    for (std::uint32_t gate = 0; gate < approach.costs.size(); ++gate) {
      if (approach.costs[gate] < infinity && has({approach.tile, gate})) return true;
    }
  }
  return false;
}

void GateFlood::add(GateId gate, const Ways& ways) {
  std::vector<bool>& marks = marks_.try_emplace(gate.tile.value, ways.size()).first->second;
  if (marks[gate.index]) return;
  marks[gate.index] = true;
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(waiting_.size()));
    waiting_.emplace_back();
  }
  waiting_[free_.back()] = gate;
  const Vec3 place = graph_.position_of(gate.tile, ways.table->gates[gate.index]);
  open_.push(ground_distance(place, focus_), free_.back());
  free_.pop_back();
}

// All the gates that a tile joins are marked together, so one of them tells of a meeting.
bool GateFlood::advance(const GateFlood* other) {
  constexpr std::size_t for_a_tile = 112;
  constexpr std::size_t for_a_gate = 40;
  const std::uint32_t place = open_.pop();
  const GateId exit = waiting_[place];
  free_.push_back(place);
  bool has_met = false;
  graph_.for_each_entry(exit, backwards_, [&](GateId entry, const Ways& ways, double /*cost*/) {
    if (has(entry) || ways.cost(entry.index, entry.index) == infinity) return;
    has_met |= other != nullptr && other->has(entry);
    for (std::uint32_t gate = 0; gate < ways.size(); ++gate) {
      if (ways.cost(entry.index, gate) < infinity) add({entry.tile, gate}, ways);
    }
  });
  keep_up(charge_, marks_.size() * for_a_tile + waiting_.size() * for_a_gate,
          graph_.query().streamer.file().cache());
  return has_met;
}

TileSet GateFlood::tiles() const {
  TileSet tiles;
  for (const auto& [tile, marks] : marks_) tiles.emplace_back(tile);
  std::ranges::sort(tiles);
  return tiles;
}

Reachable::Reachable(GateGraph& graph, const End& start, Vec3 focus)
    : graph_(graph),
      start_(start),
      departures_(graph.approaches(start)),
      flood_(graph, departures_, focus, false) {}

bool Reachable::includes(std::span<const Approach> arrivals) {
  const auto is_direct = [](const Approach& arrival) { return arrival.direct < infinity; };
  if (std::ranges::any_of(arrivals, is_direct) || flood_.has_any(arrivals)) return true;
  GateFlood from_goal(graph_, arrivals, start_.position(), true);
  while (!flood_.has_run_out() && !from_goal.has_run_out()) {
    if (flood_.advance(&from_goal) || from_goal.advance(&flood_)) return true;
  }
  return false;
}

MeshPoint Reachable::closest_to(Vec3 target) {
  while (!flood_.has_run_out()) flood_.advance(nullptr);
  TileSet tiles = flood_.tiles();
  for (const Side& side : start_.sides) add_tiles({side.tile}, tiles);
  const auto gap_of = [&](TileId tile) {
    return distance_to_box(target, graph_.query().directory().box_of(tile));
  };
  std::ranges::stable_sort(tiles, {}, gap_of);

  const Frame frame = graph_.query().shared_state->frame;
  MeshPoint best{start_.position(), start_.answer.polygon};
  for (const TileId tile : tiles) {
    if (gap_of(tile) >= distance(target, best.position)) break;
    const MeshPoint offer = closest_in(tile, target);
    if (distance(target, offer.position) < distance(target, best.position)) best = offer;
  }
  return {frame.to_level(best.position), best.polygon};
}

MeshPoint Reachable::closest_in(TileId tile, Vec3 target) {
  const Ways ways = graph_.ways_of(tile);
  const Visit here = graph_.query().visit(TileSet{tile});
  const PlacedTile placed = here.window().placed(tile);
  std::vector<MeshPoint> starts = start_.sides_in(tile, placed);
  for (std::uint32_t gate = 0; gate < ways.size(); ++gate) {
    if (flood_.has({tile, gate})) starts.push_back(placed.place_of(ways.table->gates[gate]));
  }
  std::erase_if(starts, [](const MeshPoint& start) { return !start.polygon.valid(); });
  if (starts.empty()) return {start_.position(), start_.answer.polygon};
  const Query query(*here.timeline(), graph_.query().options);
  (void)query.fresh_scratch();
  const MeshPoint closest = Reach(query, starts, target).closest_to(target, starts.front());
  return {closest.position, here.window().to_whole(closest.polygon)};
}

}  // namespace navkiln::streaming
