#pragma once

#include <navkiln/id.hpp>
#include <navkiln/outlines.hpp>
#include <span>

namespace navkiln {

struct Piece {
  IdRange<CornerId> corners;
  RegionId region;
  Area area = Area::ground;
};

// Convex pieces that cover the outlines exactly, and meet edge to edge. Each is counter-clockwise
// and has area. Straight corners are allowed.
struct Polygons {
  Table<VertexId, Vertex> vertices;  // the outlines' vertices, under the same ids; more may follow
  Table<CornerId, VertexId> corners;
  Table<PolygonId, Piece> pieces;

  Polygons(const Table<VertexId, Vertex>& shared_vertices, Memory* memory)
      : vertices(shared_vertices, memory), corners(memory), pieces(memory) {}

  PolygonId add(std::span<const VertexId> ring, RegionId region, Area area) {
    const CornerId first = corners.next_id();
    corners.insert(corners.end(), ring.begin(), ring.end());
    return pieces.add({{first, corners.next_id()}, region, area});
  }
  [[nodiscard]] Vec3 position(CornerId corner) const { return vertices[corners[corner]].position; }
};

}  // namespace navkiln
