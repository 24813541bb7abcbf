#pragma once

#include <array>
#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>

namespace navkiln {

using PointId = Id<struct PointTag>;
using TriangleId = Id<struct TriangleTag>;

// The height detail of polygons: for each, counter-clockwise triangles that cover it exactly. They
// pass through all its corners, and meet the neighbour's along each edge.
struct Surface {
  Table<PointId, Vec3> points;  // in the coordinates of the polygons
  Table<TriangleId, std::array<PointId, 3>> triangles;
  Table<PolygonId, IdRange<TriangleId>> of_polygon;

  Surface() = default;
  explicit Surface(Memory* memory) : points(memory), triangles(memory), of_polygon(memory) {}

  [[nodiscard]] std::array<Vec3, 3> corners(TriangleId triangle) const {
    const auto& [a, b, c] = triangles[triangle];
    return {points[a], points[b], points[c]};
  }
};

}  // namespace navkiln
