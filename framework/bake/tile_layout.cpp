#include "tile_layout.hpp"

#include <algorithm>

namespace navkiln {
namespace {

int halo_for(const Agent& agent, const Grid& grid) {
  return static_cast<int>(std::ceil(GridAgent::of(agent, grid).radius)) + 3;
}

// A multiple of `unit` near `place`, which is 0 for all but very distant places.
double far_origin(double place, double unit) {
  const double stride = std::ceil((1 << 20) / unit) * unit;
  return std::trunc(place / stride) * stride + 0.0;
}

struct Stretch {
  int first = 0;
  int count = 0;
};

// Of the cells from `start` to `end`, those under the stretch from `low` to `high`. A face that
// lies on a border gets the cell after it.
Stretch cells_under(double low, double high, double start, double end) {
  const double first = std::max(std::floor(low), start);
  const double last = std::min(std::max(std::ceil(high), std::floor(low) + 1), end);
  if (last <= first) return {};
  return {static_cast<int>(first), static_cast<int>(last - first)};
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

TileLayout::TileLayout(GridSettings settings, const Agent& largest, bool exact_walls, Vec3 middle)
    : grid_{.cell = settings.cell, .cell_height = settings.cell_height},
      side_(settings.tile),
      halo_(halo_for(largest, grid_)),
      squares_{settings.tile / (1 / settings.cell)},
      per_cell_(1024 / settings.cell),
      per_step_(1024 / settings.cell_height) {
  // A face on a cell border may take the cell beyond it. Exact walls look a radius past a brink.
  const double past_brinks = 2.2 * GridAgent::of(largest, grid_).radius + 2;
  margin_ = (std::max<double>(halo_ + 1, exact_walls ? past_brinks : 0) + 1.0 / 64) * grid_.cell;

  const Vec3 cells = grid_.from_world(middle);
  origin_ = {far_origin(cells.x, std::max(side_, 1)), far_origin(cells.y, 1),
             far_origin(cells.z, std::max(side_, 1))};
  grid_.origin = grid_.to_world(origin_);
}

TileLayout::TileLayout(GridSettings settings, const Agent& largest, const GridMap& map)
    : TileLayout(settings, largest, false, {}) {
  grid_.origin = zero_ = map.origin;
}

Bounds TileLayout::square(TileKey key) const {
  if (side_ == 0) return {{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};
  const Bounds square = squares_.square(key);
  return {square.low + zero_, square.high + zero_};
}

std::optional<Tile> TileLayout::tile(TileKey key, const Bounds& content) const {
  if (content.empty()) return std::nullopt;
  const Vec3 low = on_grid(content.low);
  const Vec3 high = on_grid(content.high);
  const auto along = [&](std::int64_t index, double Vec3::* axis) {
    if (side_ == 0) return cells_under(low.*axis, high.*axis, -infinity, infinity);
    const double start = static_cast<double>(index) * side_ - origin_.*axis;
    return cells_under(low.*axis, high.*axis, start, start + side_);
  };
  const Stretch columns = along(key.x, &Vec3::x);
  const Stretch rows = along(key.z, &Vec3::z);
  if (columns.count == 0 || rows.count == 0) return std::nullopt;
  return Tile{.grid = grid_,
              .x = columns.first - halo_,
              .z = rows.first - halo_,
              .width = columns.count + 2 * halo_,
              .depth = rows.count + 2 * halo_,
              .halo = halo_};
}

}  // namespace navkiln
