#include "step_over.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/clipping.hpp>
#include <numbers>
#include <set>

namespace navkiln::carving {

Array<PolygonId> floor_that_steps_over(const Shape& obstacle, const MeshIndex& index,
                                       Budget& budget, Memory* memory) {
  const NavMesh& mesh = *index.mesh().original;
  const double highest = obstacle.bounds.high.y;
  Bounds near_top = obstacle.bounds;
  near_top.low.y = highest;
  near_top.high.y = highest + mesh.agent.climb + fall_within_radius(mesh.agent);
  bool is_near_a_floor = false;
  index.tree().for_each_touching(near_top, [&](std::uint32_t) { is_near_a_floor = true; });
  Array<PolygonId> floor(memory);
  if (!is_near_a_floor) return floor;

  Array<Vec3> ring(memory);
  Array<Vec3> spare(memory);
  Bounds region = obstacle.bounds;
  region.high.y = near_top.high.y;
  bool is_too_high = false;
  index.tree().for_each_touching(region, [&](std::uint32_t found) {
    if (is_too_high) return;
    const IdRange<TriangleId> triangles = mesh.surface.of_polygon[PolygonId(found)];
    budget.spend(obstacle.sides.size() * triangles.size());
    Bounds under;
    for (const TriangleId triangle : triangles) {
      const auto [a, b, c] = mesh.surface.corners(triangle);
      ring = {a, b, c};
      clip_to(obstacle.sides, mesh.agent.radius, ring, spare);
      kit::clip_to_slab(ring, spare, &Vec3::y, region.low.y, region.high.y);
      for (const Vec3& point : ring) under.add(point);
    }
    if (!under.empty()) floor.emplace_back(found);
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
  return 1.1 * agent.radius * std::max(std::tan(slope), 1.0) + agent.climb / 2;
}

}  // namespace navkiln::carving
