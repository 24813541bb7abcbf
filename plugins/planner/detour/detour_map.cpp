#include "detour_map.hpp"

#include <algorithm>
#include <navkiln/error.hpp>
#include <navkiln/kit/geometry/bounds.hpp>
#include <set>

namespace navkiln::detour {
namespace {

constexpr std::uint8_t forbidden = 0xff;

// Each has a copy of the mesh, and queries may bring any number. A searcher keeps its own alive.
constexpr std::size_t most_rankings = 8;

// Detour's tolerances are absolute. On a mesh of about this size, they are as fine as its floats.
constexpr int size_exponent = 13;

LayoutOptions options_for(const NavMesh& mesh) {
  const Bounds bounds = kit::bounds_of(mesh.vertices);
  const double size = length(bounds.size());
  if (size < 1e-30) {
    throw Error("the mesh is too small for Detour's floats",
                "the mesh is damaged: bake or import it again");
  }
  return {.origin = lerp(bounds.low, bounds.high, 0.5),
          .scale = std::ldexp(1.0, size_exponent - std::ilogb(size)),
          .search_only = true,
          .wide_references = has_wide_references};
}

}  // namespace

DetourMap::DetourMap(const NavMesh& source)
    : source_(source),
      options_(options_for(source)),
      layout_(lay_out(source, options_)),
      tiles_(encode(source, layout_, options_)),
      plain_(load(tiles_)),
      references_(layout_.placements.size()),
      ranked_{{Ranks(source.area_names.size()), plain_}} {
  for (const auto& [cell, tile] : layout_.tiles) {
    dtPolyRef reference = plain_->getPolyRefBase(plain_->getTile(pieces_of_tile_.size()));
    for (const PieceId piece : tile.pieces) references_[piece] = reference++;
    pieces_of_tile_.push_back(&tile.pieces);
  }
}

// Detour's heuristic needs costs of 1 or more. Beyond its 64 areas, the dearest share a cost.
DetourMap::Priced DetourMap::priced(const AreaCosts& costs) const {
  const std::set<double> prices(costs.of_area.begin(), costs.of_area.end());
  Priced result;
  Ranks ranks;
  for (const double cost : costs.of_area) {
    const auto rank =
        std::min<int>(std::distance(prices.begin(), prices.find(cost)), area_count - 1);
    ranks.push_back(cost < infinity ? rank : forbidden);
    constexpr double dearest = 1e20;  // sums of it stay finite floats
    if (cost < infinity) result.filter.setAreaCost(rank, std::min(cost / costs.cheapest, dearest));
  }

  const std::scoped_lock lock(mutex_);
  if (ranked_.size() >= most_rankings && !ranked_.contains(ranks)) ranked_.clear();
  std::shared_ptr<const dtNavMesh>& known = ranked_[ranks];
  if (!known) {
    const std::shared_ptr<dtNavMesh> mesh = load(tiles_);
    for (const PieceId piece : references_.ids()) {
      const std::uint8_t rank = ranks[static_cast<std::size_t>(area_of(piece))];
      if (rank == forbidden) {
        mesh->setPolyFlags(references_[piece], 0);
      } else {
        mesh->setPolyArea(references_[piece], rank);
      }
    }
    known = mesh;
  }
  result.mesh = known;
  return result;
}

// Of the polygon's pieces, the one that the point is deepest in.
PieceId DetourMap::piece_at(const MeshPoint& point) const {
  const Pieces& pieces = layout_.pieces;
  const Vec3 position = local(point.position);
  PieceId best = pieces.of(point.polygon).front();
  double deepest = -infinity;
  for (const PieceId piece : pieces.of(point.polygon)) {
    double depth = infinity;
    for (std::size_t i = 0; i < pieces.all()[piece].ring.size(); ++i) {
      const Vec3 a = pieces.corner(piece, i);
      const Vec3 b = pieces.corner(piece, i + 1);
      depth = std::min(depth, turn(a, b, position) / ground_distance(a, b));
    }
    if (depth <= deepest) continue;
    deepest = depth;
    best = piece;
  }
  return best;
}

PieceId DetourMap::piece_of(dtPolyRef reference) const {
  const std::vector<PieceId>& pieces = *pieces_of_tile_[plain_->decodePolyIdTile(reference)];
  return pieces[plain_->decodePolyIdPoly(reference)];
}

}  // namespace navkiln::detour
