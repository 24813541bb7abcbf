#pragma once

#include <cstdint>
#include <navkiln/polygons.hpp>
#include <navkiln/stages/detail.hpp>
#include <navkiln/surface.hpp>
#include <vector>

namespace navkiln {

// A polygon's edge on a tile's border, across which the surface goes on.
struct Seam {
  PolygonId polygon;
  CornerId edge;
  Side side = low_x;
  int line = 0;      // the border's grid coordinate
  double first = 0;  // its ends along the border, which exact walls put between cell corners
  double last = 0;

  // For each cell, the height of the floor on the border's low side. Both tiles see that floor, so
  // it tells which edges belong together where storeys cross the same border.
  std::vector<std::int32_t> floors;

  [[nodiscard]] std::int32_t floor_at(double place) const {
    return floors[static_cast<std::size_t>(std::floor(place) - std::floor(first))];
  }
  [[nodiscard]] std::size_t cell_count() const {
    return static_cast<std::size_t>(std::ceil(last) - std::floor(first));
  }
  [[nodiscard]] bool runs_along_z() const { return side == low_x || side == high_x; }
  [[nodiscard]] double along(Vec3 point) const { return runs_along_z() ? point.z : point.x; }
  [[nodiscard]] double across(Vec3 point) const { return runs_along_z() ? point.x : point.z; }
};

// What is kept of a tile once its scratch memory is gone, in grid coordinates.
struct TileMesh {
  Table<VertexId, Vec3> vertices;
  Table<CornerId, VertexId> corners;
  Table<PolygonId, Piece> pieces;
  Surface surface;
  std::vector<Seam> seams;
  bool exact_walls = false;  // then part of a seam may be a wall, where the next tile ends sooner
};

// A seam with no floors yet, on the edge between two points of the grid.
Seam seam_between(Vec3 start, Vec3 end, Side side);

TileMesh keep_tile(const DetailRequest& request, const Surface& surface, bool exact_walls);

}  // namespace navkiln
