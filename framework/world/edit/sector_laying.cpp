#include "sector_laying.hpp"

#include <algorithm>

namespace navkiln::carving {
namespace {

// The vertex of each of a cut's points. The inner ones are set here.
Table<VertexId, VertexId> place_points(VersionState& state, const SectorOfPatch& sector,
                                       const Cut& cut, VertexId next_inner, Memory* memory) {
  Table<VertexId, VertexId> vertices(memory);
  vertices.reserve(cut.points.size());
  for (const auto& [position, vertex, place] : cut.points) {
    if (vertex.valid()) {
      vertices.add(vertex);
    } else if (place.seam.valid()) {
      vertices.add(sector.patch.find(place)->vertex);
    } else {
      const double height = state.ground().height(sector.polygon, position);
      state.vertices.write(next_inner) = {position.x, height, position.z};
      vertices.add(std::exchange(next_inner, next_inner + 1));
    }
  }
  return vertices;
}

// A corner of a piece, counted from the sector's first.
struct LaidCorner {
  VertexId vertex;
  CornerId side;  // of the cut
  std::uint32_t piece = 0;
};

// Appends the corners that the cuts across a seam add to a side on the rim.
void add_straight_corners(const Patch& patch, const Perimeter::Side& along, const CutPoint& start,
                          const CutPoint& end, Array<LaidCorner>& laid) {
  const Station from = start.place.seam == along.seam ? start.place.station : along.from;
  const Station to = end.place.seam == along.seam ? end.place.station : along.to;
  const SeamPlace lower{along.seam, std::min(from, to)};
  const SeamPlace higher{along.seam, std::max(from, to)};
  const std::size_t first = laid.size();
  for (auto next = std::ranges::upper_bound(patch.seam_vertices, lower, {}, &SeamVertex::place);
       next != patch.seam_vertices.end() && next->place < higher; ++next) {
    laid.push_back({next->vertex, laid.back().side, laid.back().piece});
  }
  if (from > to) std::reverse(laid.begin() + first, laid.end());
}

}  // namespace

LaidPieces lay_sector(VersionState& state, const SectorOfPatch& sector,
                      std::span<const PolygonId> numbers, Memory* memory) {
  const auto& [polygon, patch, leaf] = sector;
  const Polygon& original = state.ground().mesh().polygons[polygon];
  const Perimeter& perimeter = leaf.perimeter();
  const Cut whole = leaf.cut ? Cut() : uncut(perimeter, original.area, memory);
  const Cut& cut = leaf.cut ? *leaf.cut : whole;

  LaidPieces result{.polygons = {numbers.begin(), numbers.begin() + cut.pieces.size()},
                    .inner_vertices = state.vertices.take(
                        std::ranges::count_if(cut.points, &CutPoint::is_inner))};
  const Table<VertexId, VertexId> vertices =
      place_points(state, sector, cut, result.inner_vertices.first, memory);

  Array<LaidCorner> laid(memory);
  laid.reserve(cut.sides.size() + 16);
  Array<std::uint32_t> first_of_side(memory);
  first_of_side.reserve(cut.sides.size() + 1);
  for (const PolygonId piece : cut.pieces.ids()) {
    const IdRange<CornerId> ring = cut.pieces[piece].corners;
    for (const CornerId id : ring) {
      const Cut::Side& side = cut.sides[id];
      first_of_side.push_back(laid.size());
      laid.push_back({vertices[side.point], id, piece.value});
      if (!side.along.valid()) continue;
      add_straight_corners(patch, perimeter.sides[side.along.value], cut.points[side.point],
                           cut.points[cut.sides[ring.after(id)].point], laid);
    }
  }
  first_of_side.push_back(laid.size());

  result.corners = state.corners.take(laid.size());
  result.rim.reserve(std::ranges::count_if(
      laid, [&](const LaidCorner& corner) { return cut.sides[corner.side].along.valid(); }));
  const auto corner_at = [&](CornerId side) {
    return result.corners.first + first_of_side[side.value];
  };
  const auto laid_at = [&](CornerId corner) {
    return laid[corner.value - result.corners.first.value];
  };
  for (const PolygonId index : cut.pieces.ids()) {
    const Piece& piece = cut.pieces[index];
    const PolygonId id = numbers[index.value];
    const IdRange<CornerId> ring{corner_at(piece.corners.first), corner_at(piece.corners.last)};
    state.polygons.write(id) = {ring, original.island, piece.area};
    state.lineages.write(id) = {.origin = polygon};
    for (const CornerId corner : ring) {
      const Cut::Side& side = cut.sides[laid_at(corner).side];
      Corner made{laid_at(corner).vertex, laid_at(ring.after(corner)).vertex};
      if (side.twin.valid()) {
        made.twin = corner_at(side.twin);
        made.neighbour = numbers[laid_at(made.twin).piece];
      }
      if (side.along.valid()) {
        result.rim.push_back({perimeter.sides[side.along.value].seam, corner, id});
      }
      state.corners.write(corner) = made;
    }
  }
  return result;
}

}  // namespace navkiln::carving
