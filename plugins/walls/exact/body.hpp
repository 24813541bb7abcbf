#pragma once

#include <navkiln/kit/portable_math.hpp>
#include <navkiln/tile.hpp>

namespace navkiln::walls {

// From a cell's centre to its corners, and to those of the next cell.
inline constexpr double half_diagonal = std::numbers::sqrt2 / 2;
inline constexpr double next_cell = 1.6;

// How a face lies: flat enough to stand on, looking up but too steep, or neither.
enum class Lie : std::uint8_t { tread, steep, wall };

// The agent in the grid's units, not rounded: cells across, and height steps up. The limits are a
// little wide, so that a kerb of just the climb is climbed however its corners were rounded.
struct Body {
  double radius = 0;
  double clearance = 0;  // how far walls keep from an obstacle
  double height = 0;
  double climb = 0;
  double flush = 0;     // heights that differ by less are the same
  double gradient = 0;  // steps in a cell, up the steepest floor
  Slope slope = 0;
  std::int32_t link_rise = 0;  // the most by which two linked floors differ

  Body(const Agent& agent, const Grid& grid, double clearance_in_radii)
      : radius(agent.radius / grid.cell),
        clearance(radius * clearance_in_radii),
        height(0.995 * agent.height / grid.cell_height),
        flush(std::max(0.025 * agent.climb / grid.cell_height, 1.0 / 64)),
        gradient(kit::tan(agent.slope * std::numbers::pi / 180) * grid.cell / grid.cell_height) {
    const GridAgent rounded = GridAgent::of(agent, grid);
    climb = agent.climb / grid.cell_height + flush;
    slope = rounded.slope;
    link_rise = rounded.lenient().max_rise();
  }

  [[nodiscard]] Lie lie_of(Slope face) const {
    return face <= slope ? Lie::tread : face < 8900 ? Lie::steep : Lie::wall;
  }

  [[nodiscard]] bool is_ramp_or_sloping_ceiling(Slope face) const {
    const int tilt = tilt_of(face);
    return tilt > 0 && tilt <= slope;
  }

  // How far from a cell's centre a barrier matters: to the cell itself, or as what is in the next.
  [[nodiscard]] double reach() const { return std::max(clearance + half_diagonal, next_cell); }

  // Whether it is so wide that, with a tenth of its radius to spare, it stands on a floor that has
  // all its links.
  [[nodiscard]] bool spans_cells() const { return clearance >= 1.95; }

  // The widest gap in the ground that is walked over.
  [[nodiscard]] double crack() const { return 0.49 * radius; }
  // A narrower ledge is no step, so a skirting board makes no stair of a wall.
  [[nodiscard]] double least_tread() const { return 0.2 * radius; }
};

}  // namespace navkiln::walls
