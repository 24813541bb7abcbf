#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <navkiln/agent.hpp>
#include <navkiln/geometry.hpp>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>

namespace navkiln {

// The voxel grid. Grid coordinates count cells along X and Z, and height steps along Y.
struct Grid {
  Vec3 origin;
  double cell = 1;
  double cell_height = 1;

  [[nodiscard]] constexpr Vec3 to_world(Vec3 point) const {
    // Dividing keeps round numbers round: 24 steps of 0.1 are 2.4, not 2.4000000000000004.
    return origin + Vec3{point.x / (1 / cell), point.y / (1 / cell_height), point.z / (1 / cell)};
  }
  [[nodiscard]] constexpr Vec3 from_world(Vec3 point) const {
    const Vec3 offset = point - origin;
    return {offset.x / cell, offset.y / cell_height, offset.z / cell};
  }
};

// The rectangle of columns that is baked at once: a core, which becomes polygons, and a halo round
// it, which lets neighbouring tiles agree. Tile coordinates are grid coordinates less (x, 0, z).
struct Tile {
  Grid grid;
  int x = 0;  // the first column, halo included
  int z = 0;
  int width = 0;  // halo included
  int depth = 0;
  int halo = 0;

  [[nodiscard]] constexpr std::size_t column_count() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(depth);
  }
  // Columns are numbered row by row, with X running fastest.
  [[nodiscard]] constexpr std::size_t column(int local_x, int local_z) const {
    return static_cast<std::size_t>(local_z) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(local_x);
  }
  [[nodiscard]] constexpr bool holds(int local_x, int local_z) const {
    return local_x >= 0 && local_z >= 0 && local_x < width && local_z < depth;
  }
  [[nodiscard]] constexpr bool in_core(int local_x, int local_z) const {
    return local_x >= halo && local_z >= halo && local_x < width - halo && local_z < depth - halo;
  }
  [[nodiscard]] constexpr Vec3 to_world(Vec3 local) const {
    return grid.to_world({local.x + x, local.y, local.z + z});
  }
  [[nodiscard]] constexpr Vec3 from_world(Vec3 point) const {
    const Vec3 on_grid = grid.from_world(point);
    return {on_grid.x - x, on_grid.y, on_grid.z - z};
  }
};

// A cell's sides and corners are numbered 0 to 3, counter-clockwise. Side `i` runs from corner `i`
// to the next one.
enum Side : std::uint8_t { low_x, high_z, high_x, low_z };
inline constexpr std::array<Side, 4> all_sides{low_x, high_z, high_x, low_z};
inline constexpr std::array<int, 4> side_dx{-1, 0, 1, 0};
inline constexpr std::array<int, 4> side_dz{0, 1, 0, -1};
inline constexpr std::array<int, 4> corner_dx{0, 0, 1, 1};
inline constexpr std::array<int, 4> corner_dz{0, 1, 1, 0};

constexpr Side next_side(Side side) { return static_cast<Side>((side + 1) & 3); }
constexpr Side opposite_side(Side side) { return static_cast<Side>((side + 2) & 3); }
constexpr Side previous_side(Side side) { return static_cast<Side>((side + 3) & 3); }

// The ceiling of what has nothing above it. Subtracting a height from it cannot overflow.
inline constexpr std::int32_t open_sky = 1 << 30;

// Hundredths of a degree: 0 faces straight up, 9000 is a wall, and 18000 faces straight down.
using Slope = std::uint16_t;

// How far a face is from level, whether it looks up or down.
constexpr int tilt_of(Slope face) { return std::min<int>(face, 18000 - face); }

// An agent in the grid's units.
struct GridAgent {
  double radius = 0;        // cells
  std::int32_t height = 0;  // steps, rounded up
  std::int32_t climb = 0;   // steps, rounded down
  Slope slope = 0;

  // Where cells are wide for the climb, a walkable ramp rises by more than that from one to the
  // next.
  double steps_per_cell = 0;    // up a slope of 45 degrees
  std::int32_t slope_rise = 0;  // steps in a cell, up the steepest floor

  // The most by which two linked floors differ.
  [[nodiscard]] std::int32_t max_rise() const { return std::max(climb, slope_rise); }

  // The most by which a floor of that slope differs from a linked one.
  [[nodiscard]] std::int32_t rise_on(Slope face) const {
    return slope_rise <= climb || face > slope ? climb : std::max(climb, steps_up(face));
  }

  // An agent that gets through the voxels wherever this one gets through the triangles. Rounding
  // costs headroom up to two steps, and one cell may hold two stairs, or a step and a ramp. Erosion
  // must not reach a free point, though a cell's far corner is a diagonal from its near one.
  [[nodiscard]] GridAgent lenient() const {
    GridAgent result = *this;
    result.radius = std::floor(std::max(0.0, radius / std::numbers::sqrt2 - 1));
    result.height = height - std::min(2, height / 4);
    const std::int32_t within_a_cell = climb + std::max(climb, slope_rise) + 1;
    result.climb = std::max(climb + 1, std::min(within_a_cell, (result.height - 1) / 2));
    return result;
  }

  static GridAgent of(const Agent& agent, const Grid& grid) {
    GridAgent result{
        .radius = std::round(agent.radius / grid.cell / rounding) / (1 / rounding),
        .height = static_cast<std::int32_t>(std::ceil(agent.height / grid.cell_height - rounding)),
        .climb = static_cast<std::int32_t>(std::floor(agent.climb / grid.cell_height + rounding)),
        .slope = static_cast<Slope>(std::lround(agent.slope * 100)),
        .steps_per_cell = grid.cell / grid.cell_height};
    result.slope_rise = result.steps_up(result.slope);
    return result;
  }

 private:
  static constexpr double rounding = 1e-6;  // 0.3 / 0.1 must be 3

  // Never over half the height, beyond which storeys could not be told apart.
  [[nodiscard]] std::int32_t steps_up(Slope face) const {
    const double steps = kit::tan(face * std::numbers::pi / 18000) * steps_per_cell;
    return static_cast<std::int32_t>(std::min(std::ceil(steps - rounding), height / 2.0));
  }
};

}  // namespace navkiln
