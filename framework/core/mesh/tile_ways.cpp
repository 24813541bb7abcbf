#include "tile_ways.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "file_header.hpp"
#include "visibility_graph.hpp"

namespace navkiln {
namespace {

// Along a tile's side, if it is all one portal. More make the coarse graph truer, and larger.
constexpr double gates_in_a_side = 5;
constexpr double most_gates_on_an_edge = 32;

// A vertex that carving puts on an edge is within so many of the mesh's epsilons of it.
constexpr double carving_error = 1 << 14;

}  // namespace

Vec3 corner_of(TileKey key, TileGrid grid) {
  const Vec3 low = grid.square(key).low;
  return {low.x, 0, low.z};
}

// A portal's edge, the way that its gates count it.
struct PlacedTile::Stretch {
  Vec3 start;
  Vec3 end;
  CornerId portal;
  TileId next_tile;
};

PlacedTile::PlacedTile(const MeshLookup& mesh, const MeshTile& tile, const TileNumbers& numbers,
                       std::vector<PolygonId> polygons, TileGrid grid)
    : mesh_(mesh),
      tile_(tile),
      numbers_(numbers),
      polygons_(std::move(polygons)),
      side_(grid.side),
      corner_(corner_of(tile.key, grid)) {
  for (const PolygonId polygon : polygons_) {
    for (const PolygonId piece : mesh.pieces(polygon)) pieces_.push_back(piece);
  }
  std::ranges::sort(pieces_);
}

bool PlacedTile::holds(PolygonId polygon) const {
  return std::ranges::binary_search(pieces_, polygon);
}

void PlacedTile::add_portal_gates(const Behind& behind, TileWays& ways) const {
  const NavMesh& own = tile_.mesh;
  PolygonId polygon(0);
  for (const auto& [edge, neighbour, twin] : numbers_.portals) {
    while (own.polygons[polygon].corners.last <= edge) polygon = polygon + 1;
    const CornerId whole = numbers_.polygons[polygon.value].first_corner +
                           (edge.value - own.polygons[polygon].corners.first.value);
    Stretch portal{own.start(edge), own.end(edge), std::min(whole, twin)};
    if (twin < whole) std::swap(portal.start, portal.end);
    portal.next_tile = behind(portal.portal, neighbour);
    if (!portal.next_tile.valid()) continue;
    for (const PolygonId piece : mesh_.pieces(polygons_[polygon.value])) {
      add_gates_along(portal, piece, ways);
    }
  }
  std::ranges::stable_sort(ways.gates, {}, &Gate::portal);
}

// A stretch is drawn in a little at both ends, so that two which only touch do not overlap.
void PlacedTile::add_gates_along(const Stretch& portal, PolygonId piece, TileWays& ways) const {
  const MeshView& view = mesh_.mesh();
  const double length = ground_distance(portal.start, portal.end);
  const double error = std::min(carving_error * mesh_.epsilon(), length / 8);
  const auto share_at = [&](Vec3 point) {
    return ground_dot(point - portal.start, portal.end - portal.start) / (length * length);
  };
  const auto is_on_it = [&](Vec3 point) {
    return ground_distance(point, nearest_on_segment(point, portal.start, portal.end)) <= error;
  };
  for (const CornerId edge : view.polygons[piece].corners) {
    if (!(length > 0) || !is_on_it(view.start(edge)) || !is_on_it(view.end(edge))) continue;
    const auto [first, last] = std::minmax({share_at(view.start(edge)), share_at(view.end(edge))});
    const auto count = static_cast<int>(std::clamp(
        std::ceil((last - first) * length * gates_in_a_side / side_), 1.0, most_gates_on_an_edge));
    const double step = (last - first) / count;
    const double margin = std::min(error / length + 1e-6, step / 4);
    for (int part = 0; part < count; ++part) {
      Gate& gate = ways.gates.emplace_back(
          gate_at({lerp(portal.start, portal.end, first + (part + 0.5) * step), piece}));
      gate.next_tile = portal.next_tile;
      gate.portal = portal.portal;
      gate.first = static_cast<float>(first + part * step + margin);
      gate.last = static_cast<float>(first + (part + 1) * step - margin);
    }
  }
}

// The two passages of a link that goes both ways share the gates of one.
void PlacedTile::add_link_gates(const Passage& passage,
                                const std::function<TileId(PolygonId)>& tile_of,
                                TileWays& ways) const {
  const auto order = [](const MeshPoint& end) {
    return std::tie(end.position.x, end.position.z, end.position.y, end.polygon);
  };
  const bool both_ways = passage.link->both_ways;
  if (both_ways && order(passage.to) <= order(passage.from)) return;
  const std::uint64_t name = checksum_of(passage.link->name);
  for (const bool leaves : {true, false}) {
    const MeshPoint& end = leaves ? passage.from : passage.to;
    const MeshPoint& far = leaves ? passage.to : passage.from;
    if (!holds(end.polygon)) continue;
    Gate gate = gate_at(end);
    gate.next_tile = tile_of(far.polygon);
    ways.gates.push_back(gate);
    ways.links.push_back({name, static_cast<float>(far.position.x - corner_.x),
                          static_cast<float>(far.position.z - corner_.z),
                          static_cast<float>(passage.length), passage.area,
                          static_cast<std::uint8_t>(both_ways || leaves),
                          static_cast<std::uint8_t>(both_ways || !leaves)});
  }
}

void PlacedTile::measure(const AreaCosts& costs, TileWays& ways) const {
  std::set<Area> areas;
  for (const PolygonId piece : pieces_) areas.insert(mesh_.mesh().polygons[piece].area);
  for (const Area area : areas) ways.rates.push_back({costs[area], area});

  const std::vector<MeshPoint> places = places_of(ways);
  VisibilityGraph graph({mesh_, costs, pieces_, places, side_ / bends_in_a_side});
  std::vector<double> table;
  double dearest = 0;
  for (std::size_t gate = 0; gate < places.size(); ++gate) {
    for (const double cost : graph.costs_from(gate).first(gate + 1)) {
      table.push_back(cost);
      if (cost < infinity) dearest = std::max(dearest, cost);
    }
  }
  constexpr double highest_code = TileWays::no_way - 1;
  ways.unit = dearest / (highest_code * highest_code);
  ways.codes.reserve(table.size());
  for (const double cost : table) {
    const double code = dearest > 0 ? highest_code * std::sqrt(cost / dearest) : 0;
    ways.codes.push_back(cost < infinity ? static_cast<std::uint16_t>(std::lround(code))
                                         : TileWays::no_way);
  }
}

std::vector<double> PlacedTile::costs_from(const MeshPoint& point, const TileWays& ways,
                                           std::span<const MeshPoint> others,
                                           const AreaCosts& costs) const {
  std::vector<MeshPoint> places = places_of(ways);
  for (const MeshPoint& other : others) places.push_back(just_inside(other, mesh_));
  places.push_back(just_inside(point, mesh_));
  VisibilityGraph graph({mesh_, costs, pieces_, places, side_ / bends_in_a_side});
  const std::span<const double> found = graph.costs_from(places.size() - 1);
  return {found.begin(), found.end() - 1};
}

// It has no polygon if the gate's is not the tile's, or has no pieces.
MeshPoint PlacedTile::place_of(const Gate& gate) const {
  const Vec3 point = corner_ + Vec3{gate.x, gate.y, gate.z};
  const auto found = std::ranges::lower_bound(numbers_.polygons, gate.polygon, {},
                                              &TileNumbers::OfPolygon::polygon);
  if (found == numbers_.polygons.end() || found->polygon != gate.polygon) return {point};
  MeshPoint nearest{point};
  double least = infinity;
  for (const PolygonId piece : mesh_.pieces(polygons_[found - numbers_.polygons.begin()])) {
    const Vec3 offer = nearest_on_ground(mesh_.mesh(), piece, point, 0);
    if (!(ground_distance(point, offer) < least)) continue;
    least = ground_distance(point, offer);
    nearest = {offer, piece};
  }
  return just_inside(nearest, mesh_);
}

std::vector<MeshPoint> PlacedTile::places_of(const TileWays& ways) const {
  std::vector<MeshPoint> places;
  places.reserve(ways.gates.size());
  for (const Gate& gate : ways.gates) places.push_back(place_of(gate));
  return places;
}

Gate PlacedTile::gate_at(const MeshPoint& point) const {
  const Vec3 offset = just_inside(point, mesh_).position - corner_;
  const auto own = std::ranges::lower_bound(polygons_, mesh_.origin(point.polygon));
  return {static_cast<float>(offset.x), static_cast<float>(offset.y), static_cast<float>(offset.z),
          numbers_.polygons[own - polygons_.begin()].polygon};
}

}  // namespace navkiln
