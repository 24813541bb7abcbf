#include "gate_graph.hpp"

#include <fmt/core.h>

namespace navkiln::streaming {
namespace {

AreaCosts costs_of(const StreamedQuery& query) {
  const QueryOptions& options = query.options;
  AreaCosts room;
  AreaCosts costs =
      query.version->cost_table().with({options.costs, options.avoid, options.require}, room);
  costs.cheapest = std::ranges::min(costs.of_area);
  return costs;
}

void add_filter(const QueryOptions& options, CacheKey& key) {
  key.add(options.costs.size());
  for (const auto& [area, cost] : options.costs) key.add_all(area).add(cost);
  for (const Tags* tags : {&options.avoid, &options.require}) {
    key.add(tags->size());
    for (const std::string& tag : *tags) key.add_all(tag);
  }
}

}  // namespace

void keep_up(Charge& charge, std::size_t bytes, const TileCache& cache) {
  if (bytes <= charge.bytes()) return;
  charge = {};
  charge = cache.charge(bytes + bytes / 16 + 4096);
}

GateGraph::GateGraph(const StreamedQuery& query)
    : query_(query),
      costs_(costs_of(query)),
      least_rate_(std::min(costs_.cheapest, 1e30) *
                  std::min(query.directory().overview().least_link_ratio,
                           query.state().links->least_ratio())) {}

Ways GateGraph::ways_of(TileId tile) {
  constexpr std::size_t for_a_tile = 96;
  Known& known = known_[tile.value];
  if (auto table = known.table.lock()) return {std::move(table), known.scale};
  keep_up(charge_, known_.size() * for_a_tile, query_.streamer.file().cache());
  Ways ways = fetch(tile);
  known = {ways.table, ways.scale};
  return ways;
}

// An obstacle anywhere between the ends of a link may shut it.
Ways GateGraph::fetch(TileId tile) const {
  const Streamer& streamer = query_.streamer;
  const EditedLinks& edited = *query_.state().links;
  const std::shared_ptr<const TileWays> stored = streamer.file().ways(streamer.agent(), tile);
  Bounds reach = query_.directory().box_of(tile);
  std::vector<Vec3> link_ends;
  bool has_other_links = !stored->links.empty() && !streamer.snaps_links_as_stored();
  edited.for_each_end_near(reach, [&](Vec3 end, Vec3 other) {
    link_ends.insert(link_ends.end(), {end, other});
    has_other_links = true;
  });
  for (std::size_t i = 0; i < stored->links.size(); ++i) {
    const LinkGate& link = stored->links[i];
    link_ends.push_back(position_of(tile, stored->gates[stored->portal_gates() + i]));
    link_ends.push_back(position_of(tile, {link.far_x, 0, link.far_z}));
    has_other_links |= edited.has_name(link.name);
  }
  for (const Vec3 end : link_ends) reach.add(column_round(end, end, streamer.link_reach()));

  const std::vector<std::uint64_t> shapes = query_.version->mesh().serials_of_shapes(reach);
  const std::optional<double> scale = scale_of(*stored);
  if (scale && shapes.empty() && !has_other_links) return {stored, *scale};

  CacheKey key(&streamer, CacheKey::Kind::measured_ways);
  key.add(tile).add_all(shapes).add(has_other_links ? edited.serial() : 0);
  add_filter(query_.options, key);
  return {streamer.file().cache().get(
      key, [&] { return streamer.file().hold(measure(tile, *stored, link_ends)); })};
}

// Stored ways serve any costs that are in proportion to those that they were measured with.
std::optional<double> GateGraph::scale_of(const TileWays& stored) const {
  if (!stored.is_measured()) return std::nullopt;
  std::optional<double> scale;
  for (const AreaRate& each : stored.rates) {
    const double rate = costs_[each.area];
    if ((rate == infinity) != (each.rate == infinity)) return std::nullopt;
    if (rate == infinity) continue;
    if (scale && rate / each.rate != *scale) return std::nullopt;
    scale = rate / each.rate;
  }
  return scale.value_or(1);
}

TileWays GateGraph::measure(TileId tile, const TileWays& stored,
                            std::span<const Vec3> link_ends) const {
  const Streamer& streamer = query_.streamer;
  TileSet tiles{tile};
  for (const Vec3 end : link_ends) {
    add_tiles(query_.directory().near(end, streamer.link_reach()), tiles);
  }
  const Visit here = query_.visit(streamer.lay(*query_.version, *query_.state().links, tiles));
  const Query query(*here.timeline(), query_.options);
  const PlacedTile placed = here.window().placed(tile);

  TileWays ways;
  const auto behind = [&](CornerId portal, PolygonId /*neighbour*/) {
    const auto gate = std::ranges::lower_bound(stored.gates, portal, {}, &Gate::portal);
    return gate != stored.gates.end() && gate->portal == portal ? gate->next_tile : TileId();
  };
  placed.add_portal_gates(behind, ways);
  for (const PassageId id : query.view.passages.ids()) {
    const Passage& passage = query.view.passages[id];
    if (passage.link == nullptr) continue;
    placed.add_link_gates(passage, std::bind_front(&Window::tile_of, &here.window()), ways);
  }
  constexpr std::size_t for_two_gates = 5;
  const std::size_t count = ways.gates.size();
  streamer.file().require_room(for_two_gates * count * count,
                               fmt::format("the ways between the {} gates of a tile", count));
  placed.measure(query.costs, ways);
  return ways;
}

std::vector<Approach> GateGraph::approaches(const End& end, const End* other) {
  std::vector<Approach> all;
  for (const auto& [tile, point] : end.sides) {
    const Ways ways = ways_of(tile);
    const Visit here = query_.visit(end.window);
    const Query query(*here.timeline(), query_.options);
    const PlacedTile placed = end.window->placed(tile);
    const auto others = other != nullptr ? other->sides_in(tile, placed) : std::vector<MeshPoint>();
    Approach& approach = all.emplace_back(
        Approach{tile, placed.costs_from(point, *ways.table, others, query.costs)});
    for (; approach.costs.size() > ways.size(); approach.costs.pop_back()) {
      approach.direct = std::min(approach.direct, approach.costs.back());
    }
  }
  return all;
}

}  // namespace navkiln::streaming
