#include <algorithm>
#include <map>
#include <vector>

#include "shape_checks.hpp"
#include "stage_checks.hpp"

namespace navkiln {
namespace {

// Edges, counted so that one and its reverse cancel. Pieces tile outlines when nothing is left
// over.
class EdgeBalance {
 public:
  void add(VertexId from, VertexId to, Area area, int sign) {
    const auto key = std::tuple(std::min(from, to), std::max(from, to), area);
    balance_[key] += from < to ? sign : -sign;
    if (balance_[key] == 0) balance_.erase(key);
  }
  [[nodiscard]] VertexId any_left() const {
    return balance_.empty() ? VertexId() : std::get<0>(balance_.begin()->first);
  }

 private:
  std::map<std::tuple<VertexId, VertexId, Area>, int> balance_;
};

std::vector<Vec3> ring_of(const Polygons& polygons, const Piece& piece) {
  std::vector<Vec3> ring;
  for (const CornerId corner : piece.corners) ring.push_back(polygons.position(corner));
  return ring;
}

void check_indices(const Polygons& polygons, const Outlines& outlines, const OpenField& field) {
  require(polygons.vertices.size() >= outlines.vertices.size(),
          "the outlines' vertices are missing");
  for (const VertexId vertex : polygons.corners) {
    require(polygons.vertices.holds(vertex), "a corner's vertex is out of range");
    const auto& [position, floor] = polygons.vertices[vertex];
    require(!outlines.vertices.holds(vertex) || position == outlines.vertices[vertex].position,
            "a vertex of an outline has moved", position);
    require(field.cell.holds(floor) && field.walkable(floor), "a vertex names no walkable floor",
            position);
  }
  for (const Piece& piece : polygons.pieces) {
    require(piece.corners.first < piece.corners.last &&
                piece.corners.last <= polygons.corners.next_id(),
            "a piece's corners are out of range");
  }
}

}  // namespace

void check_polygons(const Polygons& polygons, const Outlines& outlines, const OpenField& field) {
  check_indices(polygons, outlines, field);
  EdgeBalance balance;
  for (const Piece& piece : polygons.pieces) {
    const std::vector<Vec3> ring = ring_of(polygons, piece);
    const char* fault = convexity_fault(ring, 0);
    require(fault == nullptr, fault, ring.front());
    for (const CornerId corner : piece.corners) {
      balance.add(polygons.corners[corner], polygons.corners[piece.corners.after(corner)],
                  piece.area, 1);
    }
  }
  for (const Outline& outline : outlines.outlines) {
    for (const IdRange<CornerId> ring : outlines.rings[outline.rings]) {
      for (const CornerId corner : ring) {
        balance.add(outlines.corners[corner].vertex, outlines.corners[ring.after(corner)].vertex,
                    outline.area, -1);
      }
    }
  }
  if (const VertexId left = balance.any_left(); left.valid()) {
    require(false, "the pieces do not cover the outlines edge to edge",
            polygons.vertices[left].position);
  }
}

void check_surface(const Surface& surface, const Polygons& polygons) {
  const char* fault = surface_index_fault(surface, polygons.pieces.size());
  require(fault == nullptr, fault);
  for (const PolygonId polygon : polygons.pieces.ids()) {
    const std::vector<Vec3> ring = ring_of(polygons, polygons.pieces[polygon]);
    fault = cover_fault(surface, polygon, ring, 1e-9, 1e-9);
    require(fault == nullptr, fault, ring.front());
  }
}

}  // namespace navkiln
