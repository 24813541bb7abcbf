// Detour joins two tiles by geometry alone: along a border that both edges lie on, where they
// overlap by more than 0.02, and are within twice the climb in height. So the mesh is cut along the
// borders, and those are placed, and the climb chosen, so that exactly its portals pass that test.
#include "layout.hpp"

#include <algorithm>
#include <bit>
#include <boost/pending/disjoint_sets.hpp>
#include <navkiln/error.hpp>
#include <tuple>

#include "shared/text/text.hpp"

namespace navkiln::detour {
namespace {

constexpr std::size_t most_polygons = 0x7fff;  // in a tile; the top bit marks another tile
constexpr std::size_t most_vertices = 0xfffe;
constexpr int reference_bits = 22;  // Detour keeps 10 of the 32 for a tile's revision
constexpr double coarsest_rounding = 0.01;

// Of the 255 that a polygon may have. Later cuts add some.
constexpr std::size_t most_detail_triangles = 160;

double shortest_portal(const Layout& layout) { return least_overlap + 1e-4 + 2 * layout.rounding; }

// Starts at or before `low`, such that the fewest lines clip a corner off a piece, which would make
// a portal too short for Detour, or pass the end of a link.
Lines place_lines(const Layout& layout, std::span<const Connection> links, Axis axis, double low,
                  double spacing) {
  constexpr int bins = 1 << 16;
  std::vector<int> change(3 * bins + 2);  // over three periods, so that no stretch wraps round
  const auto avoid = [&](double from, double width) {
    const double start = std::fmod(from - low + spacing, spacing) / spacing * bins;
    ++change[static_cast<int>(std::max(start, 0.0))];
    --change[static_cast<int>(start + std::min(width / spacing, 1.0) * bins) + 1];
  };
  const double margin = shortest_portal(layout);
  for (const PieceId piece : layout.pieces.all().ids()) {
    const Bounds box = layout.pieces.bounds(piece);
    const double width = box.size().*axis;
    const double area = layout.pieces.ground_area(piece, 0, layout.pieces.all()[piece].ring.size());
    // From its tip, a convex piece widens to its mean breadth at least evenly.
    const double tip = area > margin * width ? margin * width * width / area : width;
    avoid(box.low.*axis, tip);
    avoid(box.high.*axis - tip, tip);
  }
  for (const Connection& link : links) {
    for (const Vec3 end : {link.from, link.to}) avoid(end.*axis - margin, 2 * margin);
  }
  std::vector<int> hits(bins);
  for (int bin = 0, depth = 0; bin < 3 * bins; ++bin) hits[bin % bins] += depth += change[bin];
  const auto best = std::min_element(hits.begin(), hits.end());
  const auto past = std::find_if(best, hits.end(), [&](int count) { return count != *best; });
  const double middle = (best - hits.begin()) + (past - best) / 2.0;
  return {static_cast<float>(low + (middle / bins - 1) * spacing), spacing};
}

void place_pieces(Layout& layout, std::span<const Connection> links) {
  const Pieces& pieces = layout.pieces;
  for (const PieceId piece : pieces.all().ids()) {
    const Bounds box = pieces.bounds(piece);
    Layout::Placement placement{layout.cell_of(lerp(box.low, box.high, 0.5))};
    std::vector<PieceId>& fellows = layout.tiles[placement.cell].pieces;
    placement.index = fellows.size();
    fellows.push_back(piece);
    for (std::size_t edge = 0; edge < pieces.all()[piece].ring.size(); ++edge) {
      placement.neighbours[edge] = pieces.twin(piece, edge).piece;
    }
    layout.placements.add(placement);
  }
  for (const Connection& link : links) {
    layout.tiles[layout.cell_of(link.from)].links.push_back(link);
    ++layout.tiles[layout.cell_of(link.to)].landings;
  }
}

bool tile_fits(const Layout& layout, const Layout::Tile& tile) {
  std::vector<VertexId> vertices;
  for (const PieceId piece : tile.pieces) {
    for (const Piece::Edge& edge : layout.pieces.all()[piece].ring) vertices.push_back(edge.start);
  }
  std::sort(vertices.begin(), vertices.end());
  vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
  return tile.pieces.size() + tile.links.size() <= most_polygons &&
         vertices.size() + 2 * tile.links.size() <= most_vertices;
}

// A portal on a tile border, seen from the lower tile. Its ends have x along the border.
struct Crossing {
  std::tuple<Cell, Cell> tiles;
  Vec3 start;
  Vec3 end;

  [[nodiscard]] double height(double x) const {
    return lerp(start, end, (x - start.x) / (end.x - start.x)).y;
  }
};

// The least difference in height between two portals that lie above each other.
double least_gap(std::vector<Crossing> crossings) {
  std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
    return std::tie(a.tiles, a.start.x) < std::tie(b.tiles, b.start.x);
  });
  double least = infinity;
  for (auto a = crossings.begin(); a != crossings.end(); ++a) {
    for (auto b = a + 1; b != crossings.end() && b->tiles == a->tiles; ++b) {
      const double from = b->start.x;
      const double to = std::min(a->end.x, b->end.x);
      if (from >= a->end.x) break;
      if (to - from < least_overlap / 4) continue;
      const double first = a->height(from) - b->height(from);
      const double last = a->height(to) - b->height(to);
      least = std::min({least, first * last < 0 ? 0 : std::abs(first), std::abs(last)});
    }
  }
  return least;
}

// Sets the climb. False if Detour would part an island, or join two storeys.
bool joins_as_the_mesh(Layout& layout) {
  const Pieces& pieces = layout.pieces;
  boost::disjoint_sets_with_storage<> joined(pieces.all().size());
  std::vector<std::pair<PieceId, PieceId>> too_short;
  std::vector<Crossing> crossings;
  for (const PieceId piece : pieces.all().ids()) {
    const Cell here = layout.placements[piece].cell;
    for (std::size_t edge = 0; edge < most_corners; ++edge) {
      const PieceId other = layout.placements[piece].neighbours[edge];
      if (!other.valid() || layout.placements[other].cell < here) continue;
      const Cell there = layout.placements[other].cell;
      const Axis along = here.first == there.first ? &Vec3::x : &Vec3::z;
      Vec3 a = pieces.corner(piece, edge);
      Vec3 b = pieces.corner(piece, edge + 1);
      if (a.*along > b.*along) std::swap(a, b);
      if (here != there) crossings.push_back({{here, there}, {a.*along, a.y}, {b.*along, b.y}});
      if (here != there && b.*along - a.*along < shortest_portal(layout)) {
        too_short.emplace_back(piece, other);
      } else {
        joined.union_set<std::size_t>(piece.value, other.value);
      }
    }
  }
  layout.climb = std::min(layout.climb, 0.45 * least_gap(std::move(crossings)));
  return layout.climb > layout.rounding &&
         std::all_of(too_short.begin(), too_short.end(), [&](const auto& pair) {
           return joined.find_set<std::size_t>(pair.first.value) ==
                  joined.find_set<std::size_t>(pair.second.value);
         });
}

// Why the layout will not do, or nothing.
std::string finish(Layout& layout, std::span<const Connection> links,
                   const LayoutOptions& options) {
  layout.pieces.cut_to_six_corners();
  place_pieces(layout, links);
  for (const auto& [cell, tile] : layout.tiles) {
    if (!tile_fits(layout, tile)) return "a tile has over 32,767 polygons or 65,534 vertices";
    for (const Connection& link : tile.links) {
      const auto [x, z] = layout.cell_of(link.to);
      if (std::abs(x - cell.first) > 1 || std::abs(z - cell.second) > 1) {
        return "the link \"" + text::printable(link.name) + "\" reaches beyond the next tile";
      }
    }
  }
  if (!options.wide_references && layout.tile_bits() + layout.polygon_bits() > reference_bits) {
    return "32-bit references cannot number all tiles and polygons";
  }
  if (layout.tiles.size() > 1 && layout.rounding > coarsest_rounding) {
    return "floats are too coarse to join tiles so far from the origin";
  }
  return joins_as_the_mesh(layout) ? "" : "a tile border crosses a passage narrower than 0.02";
}

double float_step(const Bounds& bounds) {
  const auto farthest = static_cast<float>(std::max(
      {-bounds.low.x, -bounds.low.y, -bounds.low.z, bounds.high.x, bounds.high.y, bounds.high.z}));
  return std::nextafter(farthest, HUGE_VALF) - farthest;
}

// Largest first. The sizes are no simple shares of the mesh, whose own grid might suit none.
std::vector<double> tile_sizes(const Layout& whole, double extent, const LayoutOptions& options) {
  if (options.tile_size > 0) {
    if (extent / options.tile_size <= 1 << 11) return {options.tile_size};
    throw Error("writer.detour.tile_size makes over 2,048 tiles a side", "choose larger tiles");
  }
  std::vector<double> sizes{extent /
                            std::sqrt(1 + 1.0 * whole.pieces.all().size() / most_polygons)};
  while (sizes.size() < 16) sizes.push_back(sizes.back() * 0.81);
  return sizes;
}

}  // namespace

int Layout::tile_bits() const { return std::bit_width(tiles.size() - 1); }

int Layout::polygon_bits() const {
  std::size_t most = 2;
  for (const auto& [cell, tile] : tiles)
    most = std::max(most, tile.pieces.size() + tile.links.size());
  return std::bit_width(most - 1);
}

Layout lay_out(const NavMesh& mesh, const LayoutOptions& options, std::vector<Connection> links) {
  if (mesh.polygons.empty()) throw Error("the mesh has no polygons, and Detour needs some");
  Layout whole{.pieces = {mesh, options.origin, options.scale}};
  Bounds bounds;
  for (const PieceId piece : whole.pieces.all().ids()) bounds.add(whole.pieces.bounds(piece));
  for (Connection& link : links) {
    for (Vec3* end : {&link.from, &link.to})
      bounds.add(*end = (*end - options.origin) * options.scale);
  }
  whole.rounding = float_step(bounds);
  whole.climb = std::max({mesh.agent.climb * options.scale, least_overlap, 4 * whole.rounding});
  if (!options.search_only) {
    if (!(whole.rounding <= std::max(coarsest_rounding, mesh.agent.height / 200))) {
      throw Error(
          "the mesh lies so far from the origin that Detour's floats would round it to "
          "steps of " +
              text::rounded(whole.rounding, 3),
          "count from a point near it, with --set writer.detour.origin=[[X,Y,Z]]");
    }
    whole.pieces.cut_dense_detail(most_detail_triangles);
  }

  const double extent = std::max(bounds.size().x, bounds.size().z);
  if (options.tile_size == 0) {
    Layout single = whole;
    const double margin = extent / 64 + 2 * whole.rounding;
    const double size = static_cast<float>(extent + 2 * margin);
    single.along_x = {static_cast<float>(bounds.low.x - margin), size};
    single.along_z = {static_cast<float>(bounds.low.z - margin), size};
    if (finish(single, links, options).empty()) return single;
  }
  std::string fault;
  for (const double size : tile_sizes(whole, extent, options)) {
    Layout layout = whole;
    layout.along_x = place_lines(whole, links, &Vec3::x, bounds.low.x, static_cast<float>(size));
    layout.along_z = place_lines(whole, links, &Vec3::z, bounds.low.z, static_cast<float>(size));
    layout.pieces.cut_along(&Vec3::x, layout.along_x, whole.rounding);
    layout.pieces.cut_along(&Vec3::z, layout.along_z, whole.rounding);
    fault = finish(layout, links, options);
    if (fault.empty()) return layout;
  }
  throw Error("the mesh does not fit Detour's tiles: " + fault,
              "see tile_size, wide_references and origin in `navkiln plugins writer/detour`");
}

}  // namespace navkiln::detour
