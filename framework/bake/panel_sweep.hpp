#pragma once

#include <navkiln/scene.hpp>
#include <navkiln/wall_panels.hpp>
#include <span>
#include <vector>

namespace navkiln {

// Covers the union of a steep plane's triangles with trapezoids. A level line sweeps upward over
// their edges, and a trapezoid grows for as long as both its sides stay straight.
class PanelSweep {
 public:
  PanelSweep(const Table<VertexId, Vec3>& vertices, double tolerance, WallPanels& walls)
      : vertices_(vertices), tolerance_(static_cast<float>(tolerance)), walls_(walls) {}

  void add(const SceneTriangle& triangle) { triangles_.push_back(triangle.vertices); }

  // Adds the panels for the triangles since the last call, which face towards `normal`.
  void finish(Vec3 normal);

 private:
  using Triangle = std::array<VertexId, 3>;

  // Counted from the walls' origin.
  struct Point {
    float x = 0;
    float z = 0;

    bool operator==(const Point&) const = default;
  };

  // An edge that is not level.
  struct Edge {
    float bottom = 0;
    float top = 0;
    Point low;
    Point high;
    int winding = 0;  // the faces that begin at it along the wall, less those that end

    [[nodiscard]] Point at(float height) const;
  };

  // An edge between two stops of the sweep.
  struct Side {
    float along = 0;  // of its middle
    std::uint32_t edge = 0;
    Point low;
    Point high;
  };

  // An edge by its vertices, the lower number first.
  struct TriangleEdge {
    VertexId from;
    VertexId to;
    int count = 0;  // of the triangles that have it, less those that have it the other way round
  };

  void list_border(std::span<const Triangle> triangles);
  void list_edges(std::span<const Triangle> triangles);
  void add_edge(const TriangleEdge& given);
  bool sweep();
  void cover(float bottom, float top);
  void grow(const WallPanel& slab, std::size_t& next_open);
  [[nodiscard]] float along(Point point) const { return point.x * way_.x + point.z * way_.z; }

  const Table<VertexId, Vec3>& vertices_;
  const float tolerance_;
  WallPanels& walls_;
  Point way_;  // along the wall, and of unit length
  std::vector<Triangle> triangles_;
  std::vector<TriangleEdge> border_;
  std::vector<std::uint32_t> slots_;  // indices into that, by the vertices' hash
  std::vector<Edge> edges_;
  std::vector<Side> sides_;         // that the line crosses
  std::vector<std::size_t> open_;   // the panels that end at the line, along the wall
  std::vector<std::size_t> grown_;  // and those that end at its next stop
};

}  // namespace navkiln
