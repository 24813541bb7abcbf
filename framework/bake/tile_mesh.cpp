#include "tile_mesh.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace navkiln {
namespace {

// The side of the core along which an edge runs. The inside is on its left, so each side has one
// way.
std::optional<Side> border_side(Vec3 from, Vec3 to, const Tile& tile) {
  if (from.x == to.x && from.x == tile.halo && from.z < to.z) return low_x;
  if (from.z == to.z && from.z == tile.depth - tile.halo && from.x < to.x) return high_z;
  if (from.x == to.x && from.x == tile.width - tile.halo && from.z > to.z) return high_x;
  if (from.z == to.z && from.z == tile.halo && from.x > to.x) return low_z;
  return std::nullopt;
}

// The floor whose own side starts at the vertex or passes through it, or `no_floor`.
FloorId floor_along(const OpenField& field, const Vertex& vertex, Side side) {
  const Cell cell = field.cell[vertex.floor];
  for (const Side corner : all_sides) {
    if (vertex.position.x == cell.x + corner_dx[corner] &&
        vertex.position.z == cell.z + corner_dz[corner]) {
      return field.fan(vertex.floor, corner)[side];
    }
  }
  const bool lies_along_z = side == low_x || side == high_x;
  const double across = lies_along_z ? vertex.position.x - cell.x : vertex.position.z - cell.z;
  const double along = lies_along_z ? vertex.position.z - cell.z : vertex.position.x - cell.x;
  const bool is_on_side = across == (side == high_x || side == high_z ? 1 : 0);
  return is_on_side && along > 0 && along < 1 ? vertex.floor : no_floor;
}

std::optional<Seam> seam_of(const DetailRequest& request, PolygonId polygon, CornerId edge) {
  const OpenField& field = request.field;
  const Polygons& polygons = request.polygons;
  const Vertex& start = polygons.vertices[polygons.corners[edge]];
  const Vec3 end = polygons.position(polygons.pieces[polygon].corners.after(edge));
  const std::optional<Side> side = border_side(start.position, end, request.tile);
  if (!side) return std::nullopt;

  const bool on_low_side = *side == high_x || *side == high_z;
  const Vec3 offset{static_cast<double>(request.tile.x), 0, static_cast<double>(request.tile.z)};
  Seam seam = seam_between(start.position + offset, end + offset, *side);
  seam.polygon = polygon;
  seam.edge = edge;

  FloorId floor = floor_along(field, start, *side);
  for (std::size_t cells = seam.cell_count(); cells > 0; --cells) {
    const FloorId beyond = field.neighbours[floor][*side];
    if (beyond == no_floor) return std::nullopt;  // a wall that happens to lie on the border
    seam.floors.push_back(field.height[on_low_side ? floor : beyond]);
    floor = field.neighbours[floor][next_side(*side)];
  }
  if (seam.along(end) < seam.along(start.position)) std::ranges::reverse(seam.floors);
  return seam;
}

}  // namespace

Seam seam_between(Vec3 start, Vec3 end, Side side) {
  Seam seam{.side = side};
  seam.line = static_cast<int>(seam.across(end));
  std::tie(seam.first, seam.last) = std::minmax({seam.along(start), seam.along(end)});
  return seam;
}

TileMesh keep_tile(const DetailRequest& request, const Surface& surface, bool exact_walls) {
  const Polygons& polygons = request.polygons;
  const Vec3 offset{static_cast<double>(request.tile.x), 0, static_cast<double>(request.tile.z)};
  TileMesh mesh{.corners = polygons.corners,
                .pieces = polygons.pieces,
                .surface = surface,
                .exact_walls = exact_walls};
  mesh.vertices.reserve(polygons.vertices.size());
  for (const Vertex& vertex : polygons.vertices) mesh.vertices.add(vertex.position + offset);
  for (Vec3& point : mesh.surface.points) point = point + offset;
  for (const PolygonId polygon : polygons.pieces.ids()) {
    for (const CornerId edge : polygons.pieces[polygon].corners) {
      if (auto seam = seam_of(request, polygon, edge)) mesh.seams.push_back(std::move(*seam));
    }
  }
  return mesh;
}

}  // namespace navkiln
