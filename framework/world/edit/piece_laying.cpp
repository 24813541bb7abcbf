#include "piece_laying.hpp"

#include <algorithm>

namespace navkiln::carving {
namespace {

// The vertex of each of a cut's points. Those inside the polygon are made here.
Table<VertexId, VertexId> place_points(VersionState& state, PolygonId polygon, const Cut& cut,
                                       Patch& patch, Memory* memory) {
  const auto is_inner = [](const Cut::Point& point) { return !point.edge.valid(); };
  patch.inner_vertices =
      state.vertices.take(std::count_if(cut.points.begin(), cut.points.end(), is_inner));
  VertexId next = patch.inner_vertices.first;

  Table<VertexId, VertexId> vertices(memory);
  vertices.reserve(cut.points.size());
  for (const auto& [position, edge, station] : cut.points) {
    if (vertices.size() < state.mesh().polygons[polygon].corners.size()) {
      vertices.add(state.mesh().corners[edge].vertex);
    } else if (edge.valid()) {
      for (const SeamVertex& seam : seam_on(patch, edge)) {
        if (seam.station == station) vertices.add(seam.vertex);
      }
    } else {
      const double height = state.original->index.height(polygon, position);
      state.vertices.write(next) = {position.x, height, position.z};
      vertices.add(std::exchange(next, next + 1));
    }
  }
  return vertices;
}

// A corner of a piece, counted from the patch's first.
struct LaidCorner {
  VertexId vertex;
  CornerId side;  // of the cut
  std::uint32_t piece = 0;
};

// Appends the corners that the neighbour's cut adds to a side on the rim.
void add_straight_corners(const NavMesh& mesh, const Patch& patch, const Cut::Point& from,
                          const Cut::Point& to, Array<LaidCorner>& laid) {
  const std::span<const SeamVertex> seam = seam_on(patch, from.edge);
  const bool rising = runs_with_ruler(mesh.corners[from.edge]);
  const auto precedes = [&](Station a, Station b) { return rising ? a < b : a > b; };
  for (std::size_t i = 0; i < seam.size(); ++i) {
    const SeamVertex& next = seam[rising ? i : seam.size() - 1 - i];
    if (to.edge == from.edge && !precedes(next.station, to.station)) break;
    if (precedes(from.station, next.station)) {
      laid.push_back({next.vertex, laid.back().side, laid.back().piece});
    }
  }
}

}  // namespace

std::span<const SeamVertex> seam_on(const Patch& patch, CornerId edge) {
  const auto [first, last] =
      std::equal_range(patch.seams.begin(), patch.seams.end(), SeamVertex{edge},
                       [](const SeamVertex& a, const SeamVertex& b) { return a.edge < b.edge; });
  return {first, last};
}

void lay_pieces(VersionState& state, PolygonId polygon, Patch& patch, Memory* memory) {
  const NavMesh& mesh = state.mesh();
  const Cut whole = patch.cut ? Cut() : uncut({mesh, polygon, state.original->precision});
  const Cut& cut = patch.cut ? *patch.cut : whole;
  const Table<VertexId, VertexId> vertices = place_points(state, polygon, cut, patch, memory);

  Array<LaidCorner> laid(memory);
  laid.reserve(cut.sides.size() + patch.seams.size());
  Array<std::uint32_t> first_of_side(memory);
  first_of_side.reserve(cut.sides.size() + 1);
  for (const PolygonId piece : cut.pieces.ids()) {
    const IdRange<CornerId> ring = cut.pieces[piece].corners;
    for (const CornerId side : ring) {
      first_of_side.push_back(laid.size());
      laid.push_back({vertices[cut.sides[side].point], side, piece.value});
      if (!cut.sides[side].edge.valid()) continue;
      add_straight_corners(mesh, patch, cut.points[cut.sides[side].point],
                           cut.points[cut.sides[ring.after(side)].point], laid);
    }
  }
  first_of_side.push_back(laid.size());

  patch.pieces = state.polygons.take(cut.pieces.size());
  patch.corners = state.corners.take(laid.size());
  patch.rim.reserve(mesh.polygons[polygon].corners.size() + patch.seams.size());
  state.lineages.grow_to(state.polygons.size());
  const auto corner_at = [&](CornerId side) {
    return patch.corners.first + first_of_side[side.value];
  };
  const auto laid_at = [&](CornerId corner) {
    return laid[corner.value - patch.corners.first.value];
  };
  PolygonId id = patch.pieces.first;
  for (const Piece& piece : cut.pieces) {
    const IdRange<CornerId> ring{corner_at(piece.corners.first), corner_at(piece.corners.last)};
    state.polygons.write(id) = {ring, mesh.polygons[polygon].island, piece.area};
    state.lineages.write(id) = {.origin = polygon};
    for (const CornerId corner : ring) {
      const Cut::Side& side = cut.sides[laid_at(corner).side];
      Corner made{laid_at(corner).vertex, laid_at(ring.after(corner)).vertex};
      if (side.twin.valid()) {
        made.twin = corner_at(side.twin);
        made.neighbour = patch.pieces.first + laid_at(made.twin).piece;
      }
      if (side.edge.valid()) patch.rim.push_back({side.edge, corner, id});
      state.corners.write(corner) = made;
    }
    id = id + 1;
  }
}

}  // namespace navkiln::carving
