#include "graph_builder.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>

#include "area_costs.hpp"
#include "settings.hpp"
#include "tile_ways.hpp"

namespace navkiln {
namespace {

// Measuring takes a search of the tile from each gate. Beyond these, it is left to the query that
// needs it, so that no save takes long.
constexpr std::size_t most_gates = 1024;
constexpr std::size_t most_gates_times_polygons = 1 << 18;

TileSummary summary_of(const MeshTile& tile, TileGrid grid) {
  const Bounds square = grid.square(tile.key);
  const Bounds box = kit::bounds_of(tile.mesh.vertices);
  const double overhang = std::max({0.0, square.low.x - box.low.x, square.low.z - box.low.z,
                                    box.high.x - square.high.x, box.high.z - square.high.z});
  double area = 0;
  for (const PolygonId polygon : tile.mesh.polygons.ids()) area += tile.mesh.ground_area(polygon);
  return {tile.key, static_cast<float>(overhang * (1 + 1e-6)),
          static_cast<float>(std::clamp(area, 0.0, 1e38)),
          static_cast<std::uint32_t>(tile.mesh.polygons.size()),
          static_cast<std::uint32_t>(tile.mesh.walls.panels.size())};
}

}  // namespace

GraphBuilder::GraphBuilder(const MeshSet& set, const MeshSet& stored, std::size_t agent,
                           const std::vector<TileKey>& keys)
    : mesh_(*set.meshes[agent]),
      stored_(*stored.meshes[agent]),
      index_(mesh_, {infinity, infinity}),
      costs_(costs_on(mesh_, stored_costs(set))),
      grid_(stored.tiles),
      passages_(keys.size()),
      overview_{.tiles = Table<TileId, TileSummary>(keys.size()),
                .summary = summarize(mesh_, set.frame),
                .link_snap = index_.link_snap()} {
  homes_.reserve(mesh_.polygons.size());
  for (const PolygonId polygon : mesh_.polygons.ids()) {
    const auto home = std::ranges::lower_bound(keys, grid_.key_at(mesh_.centre(polygon)));
    homes_.add(TileId(home - keys.begin()));
  }
  for (const PassageId id : index_.mesh().passages.ids()) {
    const auto& [from, to, length, area, link] = index_.mesh().passages[id];
    passages_[homes_[from.polygon]].push_back(id);
    if (homes_[to.polygon] != homes_[from.polygon]) passages_[homes_[to.polygon]].push_back(id);
    const double span = ground_distance(from.position, to.position);
    if (length < overview_.least_link_ratio * span) overview_.least_link_ratio = length / span;
  }
}

TileWays GraphBuilder::add(TileId id, const MeshTile& tile, const TileNumbers& numbers) {
  overview_.tiles[id] = summary_of(tile, grid_);
  std::vector<PolygonId> polygons;
  polygons.reserve(numbers.polygons.size());
  for (const TileNumbers::OfPolygon& each : numbers.polygons) polygons.push_back(each.polygon);
  const PlacedTile placed(index_, tile, numbers, std::move(polygons), grid_);

  TileWays ways;
  const auto home_of = [this](PolygonId polygon) { return homes_[polygon]; };
  placed.add_portal_gates([&](CornerId, PolygonId neighbour) { return home_of(neighbour); }, ways);
  for (const PassageId passage : passages_[id]) {
    placed.add_link_gates(index_.mesh().passages[passage], home_of, ways);
  }
  if (ways.gates.size() <= most_gates &&
      ways.gates.size() * numbers.polygons.size() <= most_gates_times_polygons) {
    placed.measure(costs_, ways);
  }

  const auto renumber = [&](Area& area) {
    area =
        find_area(stored_.area_names, stored_.area_tags,
                  mesh_.area_names[static_cast<std::size_t>(area)], tags_of(mesh_.area_tags, area));
  };
  for (LinkGate& link : ways.links) renumber(link.area);
  for (AreaRate& rate : ways.rates) renumber(rate.area);
  return ways;
}

}  // namespace navkiln
