#include "shape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/error.hpp>
#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/kit/geometry/rings.hpp>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>

#include "shape_checks.hpp"

namespace navkiln::carving {
namespace {

using Ring = std::vector<Vec3>;

constexpr double farthest = 1e12;  // beyond this, a double cannot place a side to a millimetre
constexpr double height_rounding = 1e-6;

[[noreturn]] void refuse(const Volume& volume, std::string_view fault, const std::string& remedy) {
  throw Error(fmt::format("the edit \"{}\" {}", volume.name, fault), remedy);
}

void require_numbers(const Volume& volume) {
  const auto fits = [](double value) { return std::abs(value) <= farthest; };
  const auto point_fits = [&](Vec3 point) { return fits(point.x) && fits(point.z); };
  if (!fits(volume.radius) || !fits(volume.bottom) || !fits(volume.top) ||
      !std::all_of(volume.outline.begin(), volume.outline.end(), point_fits)) {
    refuse(volume, "has a size or a coordinate that is too large, or is not a number",
           "each must be between -1e12 and 1e12");
  }
  if (volume.radius < 0) refuse(volume, "has a negative radius", "give one from 0 up");
  if (volume.top <= volume.bottom) refuse(volume, "has no height", "put its top above its bottom");
}

// Level, counter-clockwise, and with no point twice in a row.
Ring tidy_outline(const Volume& volume) {
  Ring ring = volume.outline;
  for (Vec3& point : ring) point.y = 0;
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  if (kit::signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
  if (ring.empty() || (ring.size() < 3 && volume.radius == 0)) {
    refuse(volume, "encloses no area", "give it three corners or more, or a radius");
  }
  return ring;
}

std::vector<Ring> convex_parts(const Volume& volume, const ConvexStages& stages, Context& context) {
  Ring ring = tidy_outline(volume);
  if (ring.size() < 3 || convexity_fault(ring, 0) == nullptr) return {std::move(ring)};

  Bounds bounds;
  for (const Vec3& point : ring) bounds.add(point);
  const Lattice lattice(bounds);
  const auto coincide = [&](Vec3 a, Vec3 b) {
    return lattice.from_world(a) == lattice.from_world(b);
  };
  ring.erase(std::unique(ring.begin(), ring.end(), coincide), ring.end());
  if (coincide(ring.front(), ring.back())) ring.pop_back();

  Outlines outlines(context.scratch());
  for (const Vec3& point : ring) {
    outlines.corners.add({outlines.vertices.add({lattice.from_world(point)}), wall});
  }
  outlines.rings.add(outlines.corners.ids());
  outlines.outlines.push_back({.region = RegionId(1), .rings = outlines.rings.ids()});
  if (ring.size() < 3 || !is_untangled(outlines, context.scratch())) {
    refuse(volume, "has an outline that crosses or touches itself",
           "give its corners in their order round the shape");
  }

  const Polygons polygons = stages.run(outlines, context);
  std::vector<Ring> parts;
  for (const Piece& piece : polygons.pieces) {
    Ring& part = parts.emplace_back();
    for (const CornerId corner : piece.corners) {
      const std::uint32_t index = polygons.corners[corner].value;
      part.push_back(index < ring.size() ? ring[index]
                                         : lattice.to_world(polygons.position(corner)));
    }
  }
  return parts;
}

// The angle between the tangents that stand for an arc. They stick out by about a twelfth of the
// agent's radius at most, and a full circle has from 8 to 64 of them.
double widest_turn(double radius, double growth) {
  const double excess = growth > 0 ? 0.085 * growth : 0.005 * radius;
  return std::max(2 * kit::acos(radius / (radius + excess)), std::numbers::pi / 32);
}

// The directions in which the sides of a convex ring face once it is grown.
Ring facings(const Ring& ring, double radius, double growth) {
  Ring of_edges;
  of_edges.reserve(ring.size());
  if (ring.size() == 1) of_edges = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}};
  for (std::size_t i = 0; ring.size() > 1 && i < ring.size(); ++i) {
    const Vec3 way = ring[(i + 1) % ring.size()] - ring[i];
    const double span = length(way);
    of_edges.push_back({-way.z / span, 0, way.x / span});
  }
  if (radius == 0) return of_edges;

  const double widest = widest_turn(radius, growth);
  Ring all;
  all.reserve(2 * of_edges.size());
  all = of_edges;
  Vec3 from = of_edges.back();
  for (const Vec3& to : of_edges) {
    const double angle = kit::atan2(std::abs(turn({}, from, to)), dot(from, to));
    const int steps = static_cast<int>(std::ceil(angle / widest));
    for (int step = 1; step < steps; ++step) {
      const double turned = angle * step / steps;
      all.push_back(from * kit::cos(turned) + Vec3{from.z, 0, -from.x} * kit::sin(turned));
    }
    from = to;
  }
  return all;
}

// Each side touches the true shape from outside, whatever rounding did to its direction.
Shape grown(const Ring& ring, double radius, double growth) {
  Shape shape;
  const Ring directions = facings(ring, radius, growth);
  shape.sides.reserve(directions.size());
  for (const Vec3& outward : directions) {
    double reach = -infinity;
    for (const Vec3& point : ring) reach = std::max(reach, ground_dot(outward, point));
    shape.sides.push_back({outward, reach + radius});
  }
  shape.ground_area = kit::signed_area(ring) + std::numbers::pi * radius * radius;
  Vec3 before = ring.back();
  for (const Vec3& point : ring) {
    shape.ground_area += radius * ground_distance(std::exchange(before, point), point);
    shape.bounds.add(point);
  }
  shape.bounds = shape.bounds.grown({1.1 * radius, 0, 1.1 * radius});
  return shape;
}

}  // namespace

void clip_to(std::span<const HalfPlane> sides, double depth, Array<Vec3>& ring,
             Array<Vec3>& spare) {
  for (const HalfPlane& side : sides) {
    kit::clip(ring, spare, [&](Vec3 point) { return side.distance_to(point) + depth; });
  }
}

bool Shape::is_entered(Vec3 from, Vec3 to, double depth) const {
  double enters = 0;
  double leaves = 1;
  // Narrows the stretch to where a linear function, given at both ends, is negative.
  const auto keep_below_zero = [&](double at_from, double at_to) {
    if (at_from >= 0 && at_to >= 0) return false;
    if (at_from >= 0) enters = std::max(enters, at_from / (at_from - at_to));
    if (at_to >= 0) leaves = std::min(leaves, at_from / (at_from - at_to));
    return enters < leaves;
  };
  return keep_below_zero(bounds.low.y - from.y, bounds.low.y - to.y) &&
         keep_below_zero(from.y - bounds.high.y, to.y - bounds.high.y) &&
         std::all_of(sides.begin(), sides.end(), [&](const HalfPlane& side) {
           return keep_below_zero(side.distance_to(from) + depth, side.distance_to(to) + depth);
         });
}

double Shape::depth_of(Vec3 point) const {
  if (point.y < bounds.low.y || point.y > bounds.high.y) return 0;
  double depth = infinity;
  for (const HalfPlane& side : sides) depth = std::min(depth, -side.distance_to(point));
  return depth;
}

std::vector<Shape> shapes_of(const Volume& volume, Area area, const NavMesh& mesh,
                             const ConvexStages& stages, Budget& budget, Context& context) {
  require_numbers(volume);
  budget.spend(volume.outline.size() * volume.outline.size());
  const Agent& agent = mesh.agent;
  const bool blocks = area == Area::blocked;
  const double growth = blocks ? agent.radius : 0;

  // A baked floor may be a little too low or too high. That must not shut a step or a headroom that
  // is just at the limit, nor sink the floor out of a mark that stands on it.
  const bool is_baked = mesh.height_tolerance >= mesh.grid.cell_height;
  const double slack = height_rounding + (is_baked ? agent.height / 250 : 0);
  // On slopes, and with some stages, it is rounded up to the next height step.
  const double lift = std::min(mesh.grid.cell_height, agent.climb);
  const double lowest = blocks ? volume.bottom - agent.height + slack : volume.bottom - slack;
  const double highest = blocks ? volume.top - agent.climb - slack
                                : volume.top + std::max(lift + height_rounding, slack);

  std::vector<Shape> shapes;
  for (const Ring& part : convex_parts(volume, stages, context)) {
    Shape& shape = shapes.emplace_back(grown(part, volume.radius + growth, growth));
    shape.bounds.low.y = lowest;
    shape.bounds.high.y = highest;
    shape.area = area;
    shape.sets_type = blocks || !volume.area.empty();
  }
  return shapes;
}

}  // namespace navkiln::carving
