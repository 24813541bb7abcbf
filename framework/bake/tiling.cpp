#include "tiling.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/clipping.hpp>
#include <unordered_map>

#include "grid_limits.hpp"

namespace navkiln {
namespace {

struct Stretch {
  int first = 0;
  int last = 0;  // inclusive
};

Vec3 snap(Vec3 point) {
  const auto round = [](double value) { return std::rint(value * 1024) / 1024; };
  return {round(point.x), round(point.y), round(point.z)};
}

// Cell borders lie on multiples of the cell, so a level that is built on that grid is voxelized
// exactly, and a prop at its edge moves no other polygon.
Grid grid_under(const Bounds& bounds, const GridSettings& settings) {
  const auto multiple_below = [](double value, double step) {
    return std::floor(value / step + 1e-6) / (1 / step);
  };
  constexpr double steps_per_lift = 1 << 20;  // all but very high levels count heights from 0
  const double lift = std::trunc(bounds.low.y / settings.cell_height / steps_per_lift);
  return {.origin = {multiple_below(bounds.low.x, settings.cell),
                     lift * steps_per_lift / (1 / settings.cell_height),
                     multiple_below(bounds.low.z, settings.cell)},
          .cell = settings.cell,
          .cell_height = settings.cell_height};
}

// How many cells a cell border lies past the last tile border.
int place_in_tile(double coordinate, const GridSettings& settings) {
  const std::int64_t cell = std::llround(coordinate / settings.cell);
  return static_cast<int>((cell % settings.tile + settings.tile) % settings.tile);
}

int halo_for(const Agent& agent, const Grid& grid) {
  return static_cast<int>(std::ceil(GridAgent::of(agent, grid).radius)) + 3;
}

}  // namespace

Tile tile_for(const Agent& agent, Tile tile) {
  const int spare = tile.halo - halo_for(agent, tile.grid);
  return {tile.grid,
          tile.x + spare,
          tile.z + spare,
          tile.width - 2 * spare,
          tile.depth - 2 * spare,
          tile.halo - spare};
}

Tiling::Tiling(const Level& level, GridSettings settings, const Agent& largest, Frame frame,
               bool exact_walls)
    : level_(level) {
  const Scene& scene = level.scene;
  if (scene.map) {
    lay_map(*scene.map, settings, largest, frame);
    return;
  }
  if (scene.triangles.empty()) return;
  const Bounds& bounds = level.face_areas.bounds;
  check_grid_limits({bounds, level.face_areas.ground_area, largest, frame}, settings);

  grid_ = grid_under(bounds, settings);
  measure(bounds, settings, largest);
  if (settings.tile > 0) {
    skipped_x_ = place_in_tile(grid_.origin.x, settings);
    skipped_z_ = place_in_tile(grid_.origin.z, settings);
  }
  vertices_.reserve(scene.vertices.size());
  for (const Vec3& vertex : scene.vertices) vertices_.push_back(snap(grid_.from_world(vertex)));
  // A face on a cell border may take the cell beyond it. Exact walls look a radius past a brink.
  const double past_brinks = 2.2 * GridAgent::of(largest, grid_).radius + 2;
  fill_bins(std::max<double>(halo_ + 1, exact_walls ? past_brinks : 0));
}

// The grid starts at the map's corner, wherever that is.
void Tiling::lay_map(const GridMap& map, GridSettings settings, const Agent& largest, Frame frame) {
  const Vec3 size{map.columns * map.cell, 0, map.rows * map.cell};
  const Bounds bounds{map.origin, map.origin + size};
  check_grid_limits({bounds, size.x * size.z, largest, frame}, settings);
  grid_ = {map.origin, settings.cell, settings.cell_height};
  measure(bounds, settings, largest);
  const auto tiles_along = [&](int cells) -> std::size_t { return (cells + side_ - 1) / side_; };
  check_tile_count(tiles_along(width_) * tiles_along(depth_), 0, side_);
  for (int row = 0; row * side_ < depth_; ++row) {
    for (int column = 0; column * side_ < width_; ++column) bins_.push_back({column, row});
  }
}

void Tiling::measure(const Bounds& bounds, GridSettings settings, const Agent& largest) {
  const Vec3 extent = snap(grid_.from_world(bounds.high));
  width_ = std::max(1, static_cast<int>(std::ceil(extent.x)));
  depth_ = std::max(1, static_cast<int>(std::ceil(extent.z)));
  side_ = settings.tile > 0 ? settings.tile : std::max(width_, depth_);
  halo_ = halo_for(largest, grid_);
}

void Tiling::fill_bins(double margin) {
  const auto tiles_along = [&](double low, double high, int cells, int skipped) {
    const auto index = [&](double cell) {
      return (static_cast<int>(std::clamp(cell, 0.0, cells - 1.0)) + skipped) / side_;
    };
    return Stretch{index(low - margin), index(high + margin)};
  };
  std::unordered_map<std::uint64_t, std::size_t> bin_at;
  std::size_t last_used = 0;
  std::size_t added = 0;
  const auto add = [&](std::uint32_t triangle, int row, int column) {
    if (bins_.empty() || bins_[last_used].row != row || bins_[last_used].column != column) {
      const std::uint64_t place =
          static_cast<std::uint64_t>(row) << 32 | static_cast<std::uint64_t>(column);
      last_used = bin_at.try_emplace(place, bins_.size()).first->second;
      if (last_used == bins_.size()) bins_.push_back({column, row});
      check_tile_count(bins_.size(), added, side_);
    }
    bins_[last_used].triangles.push_back(triangle);
    ++added;
  };

  // Most triangles are only in the tile of the one before.
  const auto lies_well_inside = [&](const Bounds& box) {
    if (bins_.empty()) return false;
    const double x = bins_[last_used].column * side_ - skipped_x_;
    const double z = bins_[last_used].row * side_ - skipped_z_;
    return std::min({box.low.x - x, box.low.z - z, x + side_ - box.high.x,
                     z + side_ - box.high.z}) > margin;
  };

  for (std::uint32_t triangle = 0; triangle < level_.scene.triangles.size(); ++triangle) {
    const std::array<Vec3, 3> points = corners(triangle);
    Bounds box{points[0], points[0]};
    box.add(points[1]);
    box.add(points[2]);
    if (lies_well_inside(box)) {
      add(triangle, bins_[last_used].row, bins_[last_used].column);
      continue;
    }
    const Stretch rows = tiles_along(box.low.z, box.high.z, depth_, skipped_z_);
    Stretch columns = tiles_along(box.low.x, box.high.x, width_, skipped_x_);
    const bool may_miss_tiles = rows.first != rows.last && columns.first != columns.last;
    for (int row = rows.first; row <= rows.last; ++row) {
      if (may_miss_tiles) {
        const int z = row * side_ - skipped_z_;
        const Bounds in_row = kit::bounds_in_row(points, z - margin, z + side_ + margin);
        const double left = in_row.low.x;
        const double right = in_row.high.x;
        if (left > right) continue;
        columns = tiles_along(left, right, width_, skipped_x_);
      }
      for (int column = columns.first; column <= columns.last; ++column) add(triangle, row, column);
    }
  }
  std::sort(bins_.begin(), bins_.end(), [](const Bin& a, const Bin& b) {
    return std::pair(a.row, a.column) < std::pair(b.row, b.column);
  });
}

inline std::array<Vec3, 3> Tiling::corners(std::uint32_t triangle) const {
  const auto& [a, b, c] = level_.scene.triangles[triangle].vertices;
  return {vertices_[a], vertices_[b], vertices_[c]};
}

Tile Tiling::tile(std::size_t index) const {
  const int whole_x = bins_[index].column * side_ - skipped_x_;
  const int whole_z = bins_[index].row * side_ - skipped_z_;
  const int x = std::max(whole_x, 0);
  const int z = std::max(whole_z, 0);
  return {.grid = grid_,
          .x = x - halo_,
          .z = z - halo_,
          .width = std::min(whole_x + side_, width_) - x + 2 * halo_,
          .depth = std::min(whole_z + side_, depth_) - z + 2 * halo_,
          .halo = halo_};
}

// A triangle takes about as long as eight columns.
std::size_t Tiling::cost(std::size_t index) const {
  return 8 * bins_[index].triangles.size() + tile(index).column_count();
}

Array<GridTriangle> Tiling::triangles(std::size_t index, Memory* memory) const {
  Array<GridTriangle> triangles(memory);
  triangles.reserve(bins_[index].triangles.size());
  for (const std::uint32_t number : bins_[index].triangles) {
    const SceneTriangle& triangle = level_.scene.triangles[number];
    const auto [slope, is_turned] = level_.facings[number];
    GridTriangle& placed = triangles.emplace_back();
    placed.corners[0] = vertices_[triangle.vertices[0]];
    placed.corners[1] = vertices_[triangle.vertices[is_turned ? 2 : 1]];
    placed.corners[2] = vertices_[triangle.vertices[is_turned ? 1 : 2]];
    placed.slope = slope;
    placed.area = level_.part_areas[triangle.part];
  }
  return triangles;
}

}  // namespace navkiln
