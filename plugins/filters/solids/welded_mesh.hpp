#pragma once

#include <array>
#include <cstdint>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/scene.hpp>
#include <vector>

namespace navkiln::solids {

using FaceId = Id<struct FaceTag>;  // a triangle's index in the scene

// One face at an edge.
struct Wing {
  FaceId face;
  VertexId apex;         // the corner that is not on the edge
  bool forward = false;  // the face runs along the edge in the direction that was asked for
};

// A scene's triangles, with vertices at one place merged, since exporters repeat a vertex for each
// of its normals. Edges are looked up on demand. The scene must outlive it.
class WeldedMesh {
 public:
  // Places are rounded to multiples of `quantum`, which is the unit of `point`.
  WeldedMesh(const Scene& scene, double quantum);

  [[nodiscard]] IdRange<FaceId> faces() const { return {FaceId(0), FaceId(next_.size())}; }
  [[nodiscard]] std::size_t vertex_count() const { return welded_.size(); }
  [[nodiscard]] double quantum() const { return quantum_; }

  [[nodiscard]] std::array<VertexId, 3> vertices(FaceId face) const {
    const auto& [a, b, c] = scene_.triangles[face.value].vertices;
    return {welded_[a], welded_[b], welded_[c]};
  }
  [[nodiscard]] Vec3 point(VertexId vertex) const {
    const Vec3 at = scene_.vertices[vertex] * per_unit_;
    return {std::rint(at.x), std::rint(at.y), std::rint(at.z)};
  }
  [[nodiscard]] std::array<Vec3, 3> corners(FaceId face) const {
    const auto& [a, b, c] = scene_.triangles[face.value].vertices;
    return {point(a), point(b), point(c)};
  }
  [[nodiscard]] Bounds bounds(FaceId face) const { return kit::bounds_of(corners(face)); }

  // Such a face has two corners at one place, and is at no edge.
  [[nodiscard]] bool is_collapsed(FaceId face) const {
    const auto [a, b, c] = vertices(face);
    return a == b || b == c || c == a;
  }

  // The face's area seen from above, in the scene's units. Negative if it faces down.
  [[nodiscard]] double ground_area(FaceId face) const {
    const auto& [a, b, c] = scene_.triangles[face.value].vertices;
    return turn(scene_.vertices[a], scene_.vertices[b], scene_.vertices[c]) / 2;
  }

  // Lists the faces at an edge. It lists none if there are more than a sane model has.
  void find_wings(VertexId from, VertexId to, std::vector<Wing>& wings) const;

 private:
  void weld();

  // Edges between near vertices get near slots, which keeps the table in the cache.
  [[nodiscard]] std::size_t slot_of(VertexId a, VertexId b) const {
    return (2 * (a.value + b.value) + std::min(a.value, b.value)) & (first_.size() - 1);
  }

  const Scene& scene_;
  double quantum_;
  double per_unit_;
  Table<VertexId, VertexId> welded_;

  // A chained hash table of edges. Corner `4 * f + i` stands for the edge that leaves corner `i` of
  // face `f`.
  std::vector<CornerId> first_;
  std::vector<std::array<CornerId, 3>> next_;
};

}  // namespace navkiln::solids
