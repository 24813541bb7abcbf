#include "correspondence.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>
#include <utility>

namespace navkiln::astar {
namespace {

bool have_the_same_corners(const MeshView& one, PolygonId polygon, const MeshView& other,
                           PolygonId rival) {
  const IdRange<CornerId> corners = one.polygons[polygon].corners;
  const IdRange<CornerId> others = other.polygons[rival].corners;
  if (corners.size() != others.size()) return false;
  for (std::uint32_t i = 0; i < corners.size(); ++i) {
    if (one.start(corners.first + i) != other.start(others.first + i)) return false;
  }
  return true;
}

bool is_same_in_both(PolygonId polygon, const MeshView& one, const MeshView& other) {
  return other.polygons.holds(polygon) &&
         one.polygons[polygon].corners.first == other.polygons[polygon].corners.first &&
         have_the_same_corners(one, polygon, other, polygon);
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

void Correspondence::match(std::span<const PolygonId> laid, std::span<const double> rates) {
  const MeshView& mesh = version_.mesh();
  const auto match_for = [&](PolygonId polygon) -> PolygonId& {
    return matches_[polygon.value - first_piece_.value];
  };
  matches_.resize(mesh.polygons.size() - first_piece_.value);
  Array<PolygonId> near;
  for (const PolygonId polygon : laid) {
    const Area area = mesh.polygons[polygon].area;
    const auto index = static_cast<std::size_t>(area);
    if (index >= rates.size() || rates[index] != terrain_.rate_of(area)) continue;
    const Vec3 corner = mesh.start(mesh.polygons[polygon].corners.first);
    near.clear();
    terrain_.version().list_polygons({corner, corner}, near);
    for (const PolygonId rival : near) {
      if (terrain_.mesh().polygons[rival].area == area &&
          have_the_same_corners(mesh, polygon, terrain_.mesh(), rival)) {
        match_for(polygon) = rival;
      }
    }
  }
  for (const PolygonId polygon : laid) {
    if (match_of(polygon).valid() && has_other_neighbours(polygon)) match_for(polygon) = {};
  }
}

std::uint32_t Correspondence::shift_to_match(PolygonId polygon) const {
  const PolygonId same = match_of(polygon);
  if (!same.valid()) return no_shift;
  return terrain_.mesh().polygons[same].corners.first.value -
         version_.mesh().polygons[polygon].corners.first.value;
}

// New ones do not count.
bool Correspondence::has_other_neighbours(PolygonId matched) const {
  const MeshView& mesh = version_.mesh();
  CornerId same = terrain_.mesh().polygons[match_of(matched)].corners.first;
  for (const CornerId edge : mesh.polygons[matched].corners) {
    const PolygonId expected = terrain_.mesh().corners[std::exchange(same, same + 1)].neighbour;
    const PolygonId next = mesh.corners[edge].neighbour;
    if (!next.valid() || is_new(next)) continue;
    const Vec3 middle = lerp(mesh.start(edge), mesh.end(edge), 0.5);
    if (on_terrain({middle, next}).polygon != expected) return true;
  }
  return false;
}

MeshPoint Correspondence::on_terrain(const MeshPoint& point) const {
  if (is_shared(point.polygon)) return point;
  if (const PolygonId same = match_of(point.polygon); same.valid()) return {point.position, same};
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
