#include "correspondence.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>

namespace navkiln::astar {
namespace {

bool is_same_in_both(PolygonId polygon, const MeshView& one, const MeshView& other) {
  if (!other.polygons.holds(polygon)) return false;
  const IdRange<CornerId> corners = one.polygons[polygon].corners;
  const IdRange<CornerId> others = other.polygons[polygon].corners;
  if (corners.first != others.first || corners.last != others.last) return false;
  for (const CornerId corner : corners) {
    if (one.start(corner) != other.start(corner)) return false;
  }
  return true;
}

// Whether all of `other` lies outside one edge of a convex ring.
bool shuts_out(const kit::PointRing auto& ring, const kit::PointRing auto& other, double epsilon) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec3 start = ring[i];
    const Vec3 end = ring[(i + 1) % ring.size()];
    double deepest = -infinity;
    for (std::size_t j = 0; j < other.size(); ++j) {
      deepest = std::max(deepest, turn(start, end, other[j]));
    }
    if (deepest <= epsilon * ground_distance(start, end)) return true;
  }
  return false;
}

}  // namespace

Correspondence::Correspondence(const MeshQueries& version, const Terrain& terrain)
    : version_(version),
      terrain_(terrain),
      first_piece_(terrain.mesh().original->polygons.next_id()),
      has_pieces_(!terrain.version().replaced().empty()),
      shared_pieces_(terrain.mesh().polygons.size() - first_piece_.value) {
  for (const PolygonId original : terrain.version().replaced()) {
    for (const PolygonId piece : terrain.version().pieces(original)) {
      shared_pieces_[piece.value - first_piece_.value] =
          is_same_in_both(piece, terrain.mesh(), version.mesh()) &&
          version.origin(piece) == original;
    }
  }
}

MeshPoint Correspondence::on_terrain(const MeshPoint& point) const {
  if (is_shared(point.polygon)) return point;
  MeshPoint home{point.position, version_.origin(point.polygon)};
  if (is_shared(home.polygon)) return home;
  double deepest = -infinity;
  for (const PolygonId piece : terrain_.version().pieces(home.polygon)) {
    const double depth = kit::depth_inside(kit::ring_of(terrain_.mesh(), piece), point.position);
    if (depth > deepest) home.polygon = piece;
    deepest = std::max(deepest, depth);
    if (deepest >= -version_.epsilon()) break;
  }
  return home;
}

double Correspondence::rate_under(PolygonId polygon) const {
  if (is_shared(polygon)) return terrain_.rate_in(polygon);
  const IdRange<PolygonId> pieces = terrain_.version().pieces(version_.origin(polygon));
  if (pieces.size() == 1) return terrain_.rate_in(pieces.first);

  // Two cuts along one line may round differently.
  const double rounding =
      1e-4 * std::sqrt(version_.mesh().ground_area(polygon)) + version_.epsilon();
  const auto ring = kit::ring_of(version_.mesh(), polygon);
  double highest = 0;
  for (const PolygonId piece : pieces) {
    if (terrain_.rate_in(piece) <= highest) continue;
    const auto other = kit::ring_of(terrain_.mesh(), piece);
    if (shuts_out(ring, other, rounding) || shuts_out(other, ring, rounding)) continue;
    highest = terrain_.rate_in(piece);
  }
  return highest;
}

}  // namespace navkiln::astar
