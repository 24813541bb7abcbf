#include "step_over.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/clipping.hpp>
#include <navkiln/kit/portable_math.hpp>
#include <numbers>
#include <set>

namespace navkiln::carving {

Array<PolygonId> floor_that_steps_over(const Shape& obstacle, const MeshLookup& ground,
                                       Budget& budget, Memory* memory) {
  const MeshView& mesh = ground.mesh();
  const Agent& agent = mesh.original->agent;
  const double highest = obstacle.bounds.high.y;
  Bounds near_top = obstacle.bounds;
  near_top.low.y = highest;
  near_top.high.y = highest + agent.climb + fall_within_radius(agent);
  bool is_near_a_floor = false;
  ground.index().for_each_touching(near_top, [&](PolygonId found, const Bounds&) {
    is_near_a_floor = is_near_a_floor || !mesh.is_gap(found);
  });
  Array<PolygonId> floor(memory);
  if (!is_near_a_floor) return floor;

  Array<Vec3> ring(memory);
  Array<Vec3> spare(memory);
  Bounds region = obstacle.bounds;
  region.high.y = near_top.high.y;
  bool is_too_high = false;
  ground.index().for_each_touching(region, [&](PolygonId found, const Bounds&) {
    if (is_too_high || mesh.is_gap(found)) return;
    const Source source = ground.source_of(found);
    const IdRange<TriangleId> triangles = source.triangles();
    budget.spend(obstacle.sides.size() * triangles.size());
    Bounds under;
    for (const TriangleId triangle : triangles) {
      const auto [a, b, c] = source.corners(triangle);
      ring = {a, b, c};
      clip_to(obstacle.sides, agent.radius, ring, spare);
      kit::clip_to_slab(ring, spare, &Vec3::y, region.low.y, region.high.y);
      for (const Vec3& point : ring) under.add(point);
    }
    if (!under.empty()) floor.push_back(found);
    is_too_high = under.low.y <= highest;
  });
  if (is_too_high) floor.clear();

  std::pmr::set<PolygonId> reached(floor.begin(), floor.end(), memory);
  for (std::size_t i = 0; i < floor.size(); ++i) {
    for (const CornerId edge : mesh.polygons[floor[i]].corners) {
      const PolygonId next = mesh.corners[edge].neighbour;
      if (!next.valid() || reached.contains(next)) continue;
      budget.spend(obstacle.sides.size());
      ring = {mesh.start(edge), mesh.end(edge)};
      clip_to(obstacle.sides, 0, ring, spare);
      if (ring.empty()) continue;
      reached.insert(next);
      floor.push_back(next);
    }
  }
  floor.assign(reached.begin(), reached.end());
  return floor;
}

// Stairs are taken to be as steep as 45 degrees, and uneven by half a step. A grown corner reaches
// up to a tenth beyond the radius.
double fall_within_radius(const Agent& agent) {
  constexpr double steepest = 60;
  const double slope = std::min(agent.slope, steepest) * std::numbers::pi / 180;
  return 1.1 * agent.radius * std::max(kit::tan(slope), 1.0) + agent.climb / 2;
}

}  // namespace navkiln::carving
