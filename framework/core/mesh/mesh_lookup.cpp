#include "mesh_lookup.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>
#include <tuple>

#include "sight.hpp"
#include "straight_walk.hpp"
#include "thread_own.hpp"

namespace navkiln {
namespace {

// Whether `other` is on the same slope as `foot`: one gets there, round a corner if need be,
// without going more than twice as far away.
bool joined_nearby(const MeshView& mesh, const MeshPoint& foot, const MeshPoint& other) {
  const Vec3 centre = foot.position;
  const double radius = 2 * ground_distance(centre, other.position);
  auto& reached = thread_own<std::vector<PolygonId>, struct Reached>();
  reached.assign(1, foot.polygon);
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const CornerId edge : mesh.polygons[reached[i]].corners) {
      const PolygonId next = mesh.corners[edge].neighbour;
      const Vec3 on_edge = nearest_on_segment(centre, mesh.start(edge), mesh.end(edge));
      if (!next.valid() || ground_distance(centre, on_edge) > radius) continue;
      if (next == other.polygon) return true;
      if (std::find(reached.begin(), reached.end(), next) == reached.end()) reached.push_back(next);
    }
  }
  return false;
}

bool is_level_with(const Bounds& window, const MeshPoint& point) {
  return point.position.y >= window.low.y && point.position.y <= window.high.y;
}

// The best point so far for `target`. Of two equally near, the lower wins, since one stands on what
// is below; then the polygon that comes first.
struct Nearest {
  const MeshLookup& lookup;
  Vec3 target;
  std::optional<MeshPoint> best;
  double reach_squared = infinity;

  [[nodiscard]] double gap_squared(const MeshPoint& point) const {
    return dot(point.position - target, point.position - target);
  }
  [[nodiscard]] bool is_beaten_by(const MeshPoint& rival) const {
    if (!best) return true;
    const std::pair merit(gap_squared(rival), rival.position.y);
    const std::pair to_beat(reach_squared, best->position.y);
    return merit == to_beat ? lookup.precedes(rival.polygon, best->polygon) : merit < to_beat;
  }
  void take(const MeshPoint& point) {
    best = point;
    reach_squared = gap_squared(point);
  }
};

std::optional<MeshPoint> if_seen(const std::optional<MeshPoint>& point, Sight* sight) {
  return point && sight != nullptr && !sight->sees(point->position) ? std::nullopt : point;
}

}  // namespace

Vec3 nearest_on_ground(const MeshView& mesh, PolygonId polygon, Vec3 point, double epsilon) {
  const IdRange<CornerId> edges = mesh.polygons[polygon].corners;
  bool inside = true;
  for (const CornerId edge : edges) inside &= turn(mesh.start(edge), mesh.end(edge), point) >= 0;
  if (inside) return point;

  const Vec3 nearest = kit::nearest_on_border(kit::ring_of(mesh, polygon), point);
  return 4 * ground_distance_squared(point, nearest) <= epsilon * epsilon ? point : nearest;
}

IdRange<PolygonId> MeshLookup::standing_for(PolygonId ground) const {
  return view_.is_gap(ground) ? pieces(ground) : IdRange<PolygonId>{ground, ground + 1};
}

bool MeshLookup::precedes(PolygonId one, PolygonId other) const {
  if (index_.tiles == nullptr) return one < other;
  return std::pair(index_.key_of(origin(one)), one) <
         std::pair(index_.key_of(origin(other)), other);
}

void MeshLookup::list_polygons(const Bounds& region, Array<PolygonId>& found) const {
  index_.for_each_touching(region, [&](PolygonId ground, const Bounds&) {
    for (const PolygonId polygon : standing_for(ground)) found.push_back(polygon);
  });
}

// Walls are left out of the search until one is found to hide its answer.
std::optional<MeshPoint> MeshLookup::nearest_where(Vec3 point, Snap snap,
                                                   const NearestFilter& filter) const {
  const double across = snap.across + epsilon();
  const double rounding = epsilon() + std::abs(point.y) * 1e-14;
  Bounds window = Bounds{point, point}.grown({across, snap.height + rounding, across});
  if (filter.downward) {
    // A baked floor may be up to a height step too high. One a whole step up is truly above.
    const double rounded_up = view_.original->height_tolerance * (1 - 1.0 / 1024);
    window.high.y = point.y + std::min(snap.height, rounded_up) + rounding;
  }
  const std::optional<MeshPoint> nearest = nearest_in(window, point, across, filter, nullptr);
  if (!nearest || filter.through_walls || index_.walls->empty() ||
      stands_at(point, nearest->position, view_.original->agent)) {
    return nearest;
  }
  Sight sight(*this, *index_.walls, point);
  if (sight.look_at(nearest->position)) return nearest;

  window = sight.narrowed(window, nearest->position);
  const double reach = std::min(across, ground_distance(point, nearest->position) + sight.range());
  const std::optional<MeshPoint> seen = nearest_in(window, point, reach, filter, &sight);
  if (seen || !sight.leave_through_more_solids()) return seen;
  return nearest_in(window, point, reach, filter, &sight);
}

// Each polygon offers its nearest point seen from above, or the nearest that is in `sight`, and the
// nearest of those in 3D wins. A point that is over the mesh leaves its foot only for the border of
// another surface, never to slide on a slope.
std::optional<MeshPoint> MeshLookup::nearest_in(const Bounds& window, Vec3 point, double across,
                                                const NearestFilter& filter, Sight* sight) const {
  const auto foot = if_seen(nearest_above_or_below(point, window, filter), sight);
  Nearest found{*this, point};
  if (foot) found.take(*foot);
  if (found.reach_squared <= epsilon() * epsilon()) return foot;

  index_.for_each_nearest_first(window, point, found.reach_squared, [&](PolygonId ground) {
    for (const PolygonId polygon : standing_for(ground)) {
      if (!allows(filter, polygon) || (foot && !is_on_border(polygon, filter))) continue;
      MeshPoint offer{nearest_on_ground(view_, polygon, point, epsilon()), polygon};
      const double aside = ground_distance_squared(point, offer.position);
      if (aside == 0 || aside > std::min(across * across, found.reach_squared)) continue;
      offer.position.y = height(polygon, offer.position);
      if (!is_level_with(window, offer) || !found.is_beaten_by(offer)) continue;
      if (sight != nullptr) {
        const auto seen = sight->nearest_of(offer, std::min(across * across, found.reach_squared));
        if (!seen || !is_level_with(window, *seen) || !found.is_beaten_by(*seen)) continue;
        offer = *seen;
      }
      if (!foot || !joined_nearby(view_, *foot, offer)) found.take(offer);
    }
  });
  return found.best;
}

std::optional<MeshPoint> MeshLookup::nearest_above_or_below(Vec3 point, const Bounds& window,
                                                            const NearestFilter& filter) const {
  Nearest found{*this, point};
  const Bounds column{{point.x - epsilon(), window.low.y, point.z - epsilon()},
                      {point.x + epsilon(), window.high.y, point.z + epsilon()}};
  index_.for_each_touching(column, [&](PolygonId ground, const Bounds&) {
    for (const PolygonId polygon : standing_for(ground)) {
      if (!allows(filter, polygon) || !covers(polygon, point)) continue;
      const MeshPoint offer{{point.x, height(polygon, point), point.z}, polygon};
      if (is_level_with(window, offer) && found.is_beaten_by(offer)) found.take(offer);
    }
  });
  return found.best;
}

double MeshLookup::height(PolygonId polygon, Vec3 point) const {
  const Source source = source_of(polygon);
  const IdRange<TriangleId> triangles = source.triangles();
  for (const TriangleId triangle : triangles) {
    const auto [a, b, c] = source.corners(triangle);
    const double of_a = turn(point, b, c);
    const double of_b = turn(point, c, a);
    const double of_c = turn(point, a, b);
    const double whole = of_a + of_b + of_c;
    if (of_a >= 0 && of_b >= 0 && of_c >= 0 && whole > 0) {
      return a.y + (b.y - a.y) * (of_b / whole) + (c.y - a.y) * (of_c / whole);
    }
  }

  double least = infinity;
  double at_border = source.mesh.start(source.mesh.polygons[source.polygon].corners.first).y;
  for (const TriangleId triangle : triangles) {
    const Vec3 nearest = kit::nearest_on_border(source.corners(triangle), point);
    const double gap = ground_distance_squared(point, nearest);
    if (gap < least) std::tie(least, at_border) = std::pair(gap, nearest.y);
  }
  return at_border;
}

std::optional<double> MeshLookup::walk_straight(const MeshPoint& from, const MeshPoint& to,
                                                const AreaCosts& costs, Corridor* crossed) const {
  return walk_line(view_, epsilon(), {from, to, costs}, crossed);
}

void MeshLookup::list_sides(const MeshPoint& point, const AreaCosts& costs,
                            std::vector<MeshPoint>& sides) const {
  sides.assign(1, point);
  const Vec3 place = point.position;
  if (!has_corner_at(point.polygon, place)) return;
  const Bounds spot = Bounds{place, place}.grown({epsilon(), epsilon(), epsilon()});
  index_.for_each_touching(spot, [&](PolygonId ground, const Bounds&) {
    for (const PolygonId polygon : standing_for(ground)) {
      if (!costs.allows(view_.polygons[polygon].area) || !has_corner_at(polygon, place)) continue;
      const MeshPoint other{place, polygon};
      const auto shares_a_fan = [&](const MeshPoint& side) {
        return walk_straight(side, other, costs, nullptr).has_value();
      };
      if (std::none_of(sides.begin(), sides.end(), shares_a_fan)) sides.push_back(other);
    }
  });
}

bool MeshLookup::allows(const NearestFilter& filter, PolygonId polygon) const {
  return (filter.costs == nullptr || filter.costs->allows(view_.polygons[polygon].area)) &&
         (!filter.island.valid() || island(polygon) == filter.island);
}

bool MeshLookup::is_on_border(PolygonId polygon, const NearestFilter& filter) const {
  for (const CornerId edge : view_.polygons[polygon].corners) {
    const PolygonId neighbour = view_.corners[edge].neighbour;
    if (!neighbour.valid() || !allows(filter, neighbour)) return true;
  }
  return false;
}

bool MeshLookup::has_corner_at(PolygonId polygon, Vec3 point) const {
  for (const CornerId edge : view_.polygons[polygon].corners) {
    const Vec3 gap = view_.start(edge) - point;
    if (dot(gap, gap) <= epsilon() * epsilon()) return true;
  }
  return false;
}

}  // namespace navkiln
