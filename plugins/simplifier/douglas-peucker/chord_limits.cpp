#include "chord_limits.hpp"

#include <algorithm>

#include <navkiln/kit/geometry/rings.hpp>

namespace navkiln::chains {
namespace {

// The inner point that is most out of tolerance, or 0 if none is. A point on the chord's left lies
// on the walkable side of it, so there the chord has moved a wall outward.
std::size_t worst_point(const Chain& chain, double left_tolerance, double right_tolerance) {
  const Vec3 from = chain.points.front();
  const Vec3 to = chain.points.back();
  const double whole = ground_distance_squared(from, to);
  std::size_t worst = 0;
  double most = 0;
  for (std::size_t i = 1; i < chain.last(); ++i) {
    const Vec3 point = chain.points[i];
    const double side = turn(from, to, point);
    const double tolerance = side > 0 ? left_tolerance : right_tolerance;
    // Most points lie beside the chord and clearly too near to count, which needs no root to tell.
    const double along = ground_dot(point - from, to - from);
    const double limit = tolerance + most;
    if (side * side < limit * limit * whole * (1 - 1e-6) && along > 0 && along < whole) continue;
    if (side == 0 && kit::on_segment(point, from, to)) continue;
    const double excess = kit::ground_distance_to_segment(point, from, to) - tolerance;
    if (excess > most) {
      most = excess;
      worst = i;
    }
  }
  return worst;
}

// The point of the middle third that bends the chord least.
std::size_t middle_point(const Chain& chain) {
  const auto bend = [&](std::size_t i) {
    return std::abs(turn(chain.points.front(), chain.points.back(), chain.points[i]));
  };
  std::size_t best = chain.last() / 2;
  for (std::size_t i = chain.last() / 3 + 1; i < chain.last() * 2 / 3; ++i) {
    if (bend(i) < bend(best)) best = i;
  }
  return best;
}

}  // namespace

std::vector<Parameter> ChordLimits::schema() {
  return {{.name = "max_error",
           .default_value = 1.3,
           .min = 0,
           .unit = "cells",
           .help = "How far a wall or a border between area types may move"},
          {.name = "max_outward",
           .default_value = 0.75,
           .min = 0,
           .unit = "cells",
           .help = "A tighter limit on how far a wall may move towards the obstacle"},
          {.name = "max_edge",
           .default_value = 12.0,
           .min = 0,
           .unit = "level units",
           .help = "A longer wall is split, which avoids slivers. 0 splits none"}};
}

ChordLimits::ChordLimits(const Parameters& parameters)
    : max_error(parameters.number("max_error")),
      max_outward(parameters.values.contains("max_outward")
                      ? std::min(max_error, parameters.number("max_outward"))
                      : 0),
      max_inward(max_error),
      max_edge(parameters.number("max_edge")) {}

ChordLimits ChordLimits::on(const SimplifyRequest& request) const {
  ChordLimits limits = *this;
  limits.max_edge = max_edge > 0 ? max_edge / request.tile.grid.cell : infinity;
  if (request.agent.radius <= 0.5) limits.max_outward = 0;
  if (request.exact_walls) limits.max_outward = limits.max_inward = 0;
  return limits;
}

std::size_t ChordLimits::split_point(const Chain& chain) const {
  if (chain.kind == ChainKind::region_border) return 0;
  if (chain.kind == ChainKind::area_border) return worst_point(chain, max_error, max_error);
  if (const std::size_t worst = worst_point(chain, max_outward, max_inward)) return worst;
  const bool overlong = ground_distance(chain.points.front(), chain.points.back()) > max_edge;
  return overlong ? middle_point(chain) : 0;
}

}  // namespace navkiln::chains
