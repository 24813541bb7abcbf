// The reference voxelizer: clip each triangle to each cell, and see what is left.

#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/kit/geometry/segments.hpp>
#include <navkiln/stages/voxelizer.hpp>
#include <vector>

#include "fragments.hpp"
#include "highest_faces.hpp"

namespace navkiln {
namespace {

using Shape = std::vector<Vec3>;

Shape slice(Shape shape, double Vec3::* axis, int cell) {
  Shape spare;
  kit::clip_to_slab(shape, spare, axis, cell, cell + 1);
  return shape;
}

std::uint8_t covered_corners(const GridTriangle& triangle, int x, int z) {
  const auto& [a, b, c] = triangle.corners;
  if (turn(a, b, c) <= 0) return 0;
  std::uint8_t covered = 0;
  for (int i = 0; i < 4; ++i) {
    const Vec3 corner{static_cast<double>(x + corner_dx[i]), 0,
                      static_cast<double>(z + corner_dz[i])};
    if (kit::in_triangle(corner, a, b, c)) covered |= 1U << i;
  }
  return covered;
}

void add_triangle(const GridTriangle& triangle, const Tile& tile, voxels::Fragments& fragments,
                  voxels::HighestFaces& highest) {
  const Shape whole(triangle.corners.begin(), triangle.corners.end());
  const Vec3 normal = voxels::normal_of(triangle);
  const Bounds bounds = kit::bounds_of(whole);
  const auto rows = voxels::cells_between(bounds.low.z, bounds.high.z, normal.z);
  for (int z = std::max(rows.first, tile.z); z <= rows.last && z < tile.z + tile.depth; ++z) {
    const Shape row = slice(whole, &Vec3::z, z);
    const Bounds in_row = kit::bounds_of(row);
    constexpr double rounding = 1e-11;  // an edge through a cell's corner must not enter that cell
    const auto cells =
        voxels::cells_between(in_row.low.x + rounding, in_row.high.x - rounding, normal.x);
    const int first = std::max(cells.first, tile.x);
    const int count = std::min(cells.last + 1, tile.x + tile.width) - first;
    if (count <= 0) continue;
    fragments.add_row(tile.column(first - tile.x, z - tile.z), count, [&](int i) {
      const Bounds in_cell = kit::bounds_of(slice(row, &Vec3::x, first + i));
      const int top = voxels::round_up(in_cell.high.y - voxels::height_slack);
      if (highest.is_needed() && normal.y > 0) {
        highest.note(tile.column(first + i - tile.x, z - tile.z), triangle.area, top);
      }
      return voxels::Fragment{voxels::round_down(in_cell.low.y + voxels::height_slack), top,
                              voxels::face_of(triangle) | covered_corners(triangle, first + i, z)};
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
    voxels::Fragments fragments(request.tile, context.scratch());
    voxels::HighestFaces highest(request, context.scratch());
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
