#include "tile_borders.hpp"

#include <algorithm>

#include "input_hash.hpp"
#include "mesh_tile.hpp"

namespace navkiln {
namespace {

// Of all that stitching reads of a seam.
std::uint64_t hash_of(const Seam& seam, const TileMesh& mesh, Vec3 start, Vec3 end) {
  InputHash hash;
  hash.add(start).add(end).add_text({reinterpret_cast<const char*>(seam.floors.data()),
                                     seam.floors.size() * sizeof(std::int32_t)});
  for (const auto& triangle : mesh.surface.triangles[mesh.surface.of_polygon[seam.polygon]]) {
    for (const PointId id : triangle) {
      const Vec3 point = mesh.surface.points[id];
      if (seam.across(point) == seam.line && seam.along(point) > seam.first &&
          seam.along(point) < seam.last)
        hash.add(point);
    }
  }
  return hash.value();
}

// For each square from the tile's least neighbour on, row by row: of the seams that touch it.
std::array<std::uint64_t, 9> borders_of(TileKey key, const TileMesh* mesh,
                                        const TileLayout& layout) {
  std::array<std::uint64_t, 9> borders{};
  if (mesh == nullptr) return borders;
  const Bounds square = layout.square_on_grid(key);
  for (const Seam& seam : mesh->seams) {
    const Vec3 start = mesh->vertices[mesh->corners[seam.edge]];
    const Vec3 end =
        mesh->vertices[mesh->corners[mesh->pieces[seam.polygon].corners.after(seam.edge)]];
    const std::uint64_t hash = hash_of(seam, *mesh, start, end);
    const auto reached = [&](double Vec3::* axis) {
      return std::pair(std::min(start.*axis, end.*axis) <= square.low.*axis ? 0 : 1,
                       std::max(start.*axis, end.*axis) >= square.high.*axis ? 2 : 1);
    };
    const auto [left, right] = reached(&Vec3::x);
    const auto [near, far] = reached(&Vec3::z);
    for_each_key({left, near}, {right, far},
                 [&](TileKey place) { borders[3 * place.z + place.x] += hash; });
  }
  return borders;
}

}  // namespace

void add_changed_neighbours(TileKey key, const TileMesh* before, const TileMesh* after,
                            const TileLayout& layout, std::set<TileKey>& tiles) {
  const auto old_borders = borders_of(key, before, layout);
  const auto new_borders = borders_of(key, after, layout);
  for (int place = 0; place < 9; ++place) {
    if (old_borders[place] != new_borders[place])
      tiles.insert({key.x + place % 3 - 1, key.z + place / 3 - 1});
  }
}

void add_neighbours_at_walls(TileKey key, const TileMesh& mesh, const TileLayout& layout,
                             std::set<TileKey>& tiles) {
  const Bounds square = layout.square_on_grid(key);
  auto seam = mesh.seams.begin();
  for (const Piece& piece : mesh.pieces) {
    for (const CornerId edge : piece.corners) {
      const bool is_seam = seam != mesh.seams.end() && seam->edge == edge;
      if (is_seam) ++seam;
      if (is_seam && !mesh.exact_walls) continue;
      const Vec3 start = mesh.vertices[mesh.corners[edge]];
      const Vec3 end = mesh.vertices[mesh.corners[piece.corners.after(edge)]];
      const auto step = [&](double Vec3::* axis) {
        if (start.*axis != end.*axis) return 0;
        return (start.*axis == square.high.*axis ? 1 : 0) -
               (start.*axis == square.low.*axis ? 1 : 0);
      };
      tiles.insert({key.x + step(&Vec3::x), key.z + step(&Vec3::z)});
    }
  }
}

}  // namespace navkiln
