#pragma once

#include <array>
#include <cstdint>
#include <navkiln/nav_mesh.hpp>
#include <vector>

namespace navkiln::detour {

using PieceId = Id<struct PieceTag>;
using Axis = double Vec3::*;
using Triangles = std::vector<std::array<Vec3, 3>>;

// A polygon, or a convex part of one, with the height detail that lies over it.
struct Piece {
  struct Edge {
    VertexId start;
    CornerId source;  // the mesh's edge that it is part of; none for a cut through the polygon
  };

  PolygonId source;
  std::vector<Edge> ring;
  Triangles detail;
};

// Lines across one ground axis, at `first` and every `spacing` after it.
struct Lines {
  double first = 0;
  double spacing = 1;

  [[nodiscard]] int band(double place) const {
    return static_cast<int>(std::floor((place - first) / spacing));
  }
  [[nodiscard]] double at(int line) const { return static_cast<float>(first + line * spacing); }
};

// A mesh's polygons while they are cut to Detour's limits. They always meet edge to edge: a vertex
// that a cut puts on an edge goes to the neighbour too.
class Pieces {
 public:
  // A point of the mesh lies at `(point - origin) * scale`.
  Pieces(const NavMesh& mesh, Vec3 origin, double scale);

  // Vertices within `snap` of a line move onto it.
  void cut_along(Axis axis, Lines lines, double snap);
  void cut_dense_detail(std::size_t most_triangles);
  void cut_to_six_corners();

  [[nodiscard]] const Table<PieceId, Piece>& all() const { return pieces_; }
  [[nodiscard]] const std::vector<PieceId>& of(PolygonId polygon) const { return of_[polygon]; }

  // `index` may run past the last corner.
  [[nodiscard]] Vec3 corner(PieceId piece, std::size_t index) const {
    const auto& ring = pieces_[piece].ring;
    return vertices_[ring[index % ring.size()].start];
  }
  [[nodiscard]] Bounds bounds(PieceId piece) const;  // of its corners
  [[nodiscard]] double ground_area(PieceId piece, std::size_t first, std::size_t corners) const;

  // The piece on the other side of an edge, and the same edge there. None at a wall.
  struct Twin {
    PieceId piece;
    std::size_t edge = 0;
  };
  [[nodiscard]] Twin twin(PieceId piece, std::size_t edge) const;

 private:
  void split(PieceId piece, Axis axis, double place, double tolerance);
  void add_corner(PieceId piece, std::size_t edge, Vec3 point);
  void cut_off(PieceId piece, std::size_t first, std::size_t corners);
  void cut_off_corners(PieceId piece);

  const NavMesh* mesh_;
  Table<VertexId, Vec3> vertices_;
  Table<PieceId, Piece> pieces_;
  Table<PolygonId, std::vector<PieceId>> of_;
};

}  // namespace navkiln::detour
