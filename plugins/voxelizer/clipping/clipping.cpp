// The reference voxelizer: clip each triangle to each cell, and see what is left.

#include <navkiln/stages/voxelizer.hpp>
#include <vector>

#include "common/fragments.hpp"
#include "common/highest_faces.hpp"

namespace navkiln {
namespace {

using Shape = std::vector<Vec3>;

// The part of a convex shape on one side of a plane: above `limit` for a `sign` of 1, else below.
Shape clip(const Shape& shape, double Vec3::* axis, double limit, double sign) {
  Shape kept;
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const Vec3 from = shape[i];
    const Vec3 to = shape[(i + 1) % shape.size()];
    const double from_inside = (from.*axis - limit) * sign;
    const double to_inside = (to.*axis - limit) * sign;
    if (from_inside >= 0) kept.push_back(from);
    if (from_inside * to_inside < 0) {
      Vec3 crossing = lerp(from, to, from_inside / (from_inside - to_inside));
      crossing.*axis = limit;
      kept.push_back(crossing);
    }
  }
  return kept;
}

Shape slice(const Shape& shape, double Vec3::* axis, int cell) {
  return clip(clip(shape, axis, cell, 1), axis, cell + 1, -1);
}

Bounds bounds_of(const Shape& shape) {
  Bounds bounds;
  for (const Vec3& point : shape) bounds.add(point);
  return bounds;
}

std::uint8_t covered_corners(const GridTriangle& triangle, int x, int z) {
  const auto& [a, b, c] = triangle.corners;
  if (turn(a, b, c) <= 0) return 0;
  std::uint8_t covered = 0;
  for (int i = 0; i < 4; ++i) {
    const Vec3 corner{static_cast<double>(x + corner_dx[i]), 0,
                      static_cast<double>(z + corner_dz[i])};
    if (turn(a, b, corner) >= 0 && turn(b, c, corner) >= 0 && turn(c, a, corner) >= 0) {
      covered |= 1U << i;
    }
  }
  return covered;
}

void add_triangle(const GridTriangle& triangle, const Tile& tile, kit::Fragments& fragments,
                  kit::HighestFaces& highest) {
  const Shape whole(triangle.corners.begin(), triangle.corners.end());
  const Vec3 normal = kit::normal_of(triangle);
  const Bounds bounds = bounds_of(whole);
  const auto rows = kit::cells_between(bounds.low.z, bounds.high.z, normal.z);
  for (int z = std::max(rows.first, tile.z); z <= rows.last && z < tile.z + tile.depth; ++z) {
    const Shape row = slice(whole, &Vec3::z, z);
    const Bounds in_row = bounds_of(row);
    constexpr double rounding = 1e-11;  // an edge through a cell's corner must not enter that cell
    const auto cells =
        kit::cells_between(in_row.low.x + rounding, in_row.high.x - rounding, normal.x);
    const int first = std::max(cells.first, tile.x);
    const int count = std::min(cells.last + 1, tile.x + tile.width) - first;
    if (count <= 0) continue;
    fragments.add_row(tile.column(first - tile.x, z - tile.z), count, [&](int i) {
      const Bounds in_cell = bounds_of(slice(row, &Vec3::x, first + i));
      const int top = kit::round_up(in_cell.high.y - kit::height_slack);
      if (highest.is_needed() && normal.y > 0) {
        highest.note(tile.column(first + i - tile.x, z - tile.z), triangle.area, top);
      }
      return kit::Fragment{kit::round_down(in_cell.low.y + kit::height_slack), top,
                           kit::face_of(triangle) | covered_corners(triangle, first + i, z)};
    });
  }
}

class Clipping final : public Voxelizer {
 public:
  static PluginInfo describe() {
    return {.name = "clipping",
            .summary = "Clips each triangle to each cell. Short and slow: the reference",
            .citation = "Sutherland and Hodgman, Reentrant Polygon Clipping, 1974"};
  }

  SolidField voxelize(const VoxelizeRequest& request, Context& context) const override {
    kit::Fragments fragments(request.tile, context.scratch());
    kit::HighestFaces highest(request, context.scratch());
    for (const GridTriangle& triangle : request.triangles) {
      add_triangle(triangle, request.tile, fragments, highest);
    }
    SolidField field = fragments.to_spans();
    highest.set_areas(field);
    return field;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::Clipping)
