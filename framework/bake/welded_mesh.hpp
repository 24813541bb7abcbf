#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <navkiln/kit/geometry/bounds.hpp>
#include <vector>

#include "tiling.hpp"

namespace navkiln {

using FaceId = Id<struct FaceTag>;

// Rounded to 1/1024 of a cell along every axis, and never -0.
inline Vec3 in_quanta(Vec3 place, double cell) {
  const Vec3 at = place * (1024 / cell);
  return Vec3{std::rint(at.x), std::rint(at.y), std::rint(at.z)} + Vec3{};
}

// One face at an edge.
struct Wing {
  FaceId face;
  VertexId apex;         // the corner that is not on the edge
  bool forward = false;  // the face runs along the edge in the direction that was asked for
};

// A level's triangles, with vertices at one place merged, since exporters repeat a vertex for each
// of its normals. It takes in a tile when a search gets there.
class WeldedMesh {
 public:
  WeldedMesh(const TiledLevel& level, const TileLayout& layout);

  // Spares its tables some growing.
  void expect(std::size_t faces) { expected_ = faces; }

  // Points count these.
  [[nodiscard]] double quantum() const { return quantum_; }
  [[nodiscard]] Vec3 rounded(Vec3 place) const { return in_quanta(place, layout_.grid().cell); }

  // Beside the tile's triangles. One that has two corners at one place is no face.
  const std::vector<FaceId>& faces_in(TileKey key);

  [[nodiscard]] std::size_t face_count() const { return faces_.size(); }
  [[nodiscard]] std::array<VertexId, 3> vertices(FaceId face) const {
    return faces_[face].vertices;
  }
  [[nodiscard]] Vec3 point(VertexId vertex) const { return points_[vertex]; }
  [[nodiscard]] std::array<Vec3, 3> corners(FaceId face) const {
    const auto& [a, b, c] = faces_[face].vertices;
    return {point(a), point(b), point(c)};
  }
  [[nodiscard]] Bounds bounds(FaceId face) const { return kit::bounds_of(corners(face)); }

  // Lists the faces at an edge. It lists none if there are more than a sane model has.
  void find_wings(VertexId from, VertexId to, std::vector<Wing>& wings);

 private:
  // Corner `4 * f + i` stands for the edge that leaves corner `i` of face `f`.
  struct Face {
    std::array<VertexId, 3> vertices;
    std::array<CornerId, 3> next;  // in the edges' chains
  };

  VertexId weld(Vec3 place);
  VertexId& slot_of(Vec3 point);
  FaceId find(const std::array<VertexId, 3>& ring);
  FaceId chain_edges(FaceId face);
  void make_room(std::size_t faces);
  void place_vertices(std::size_t slots);
  bool list_known_wings(VertexId from, VertexId to, std::vector<Wing>& wings) const;

  // Edges between near vertices get near slots, which keeps the table in the cache.
  [[nodiscard]] std::size_t slot_of(VertexId a, VertexId b) const {
    return (2 * (a.value + b.value) + std::min(a.value, b.value)) & (first_edge_.size() - 1);
  }

  const TiledLevel& level_;
  const TileLayout& layout_;
  double quantum_;
  std::size_t expected_ = 0;
  std::map<TileKey, std::vector<FaceId>> tiles_;

  Table<VertexId, Vec3> points_;
  Table<VertexId, std::uint8_t> has_all_faces_;  // it lies in a tile that was taken in
  std::vector<VertexId> vertex_slots_;           // a hash table, with linear probing
  Table<FaceId, Face> faces_;
  std::vector<CornerId> first_edge_;  // a hash table, with chains
  std::vector<Wing> wings_;
};

}  // namespace navkiln
