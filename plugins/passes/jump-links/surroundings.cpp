#include "surroundings.hpp"

#include <algorithm>
#include <queue>
#include <set>
#include <tuple>

namespace navkiln::jumps {
namespace {

// From how far to how far a ray is inside a polygon, up to `limit`. If it misses, the first is
// more.
std::pair<double, double> stretch_within(const NavMesh& mesh, PolygonId polygon, Vec3 start,
                                         Vec3 ahead, double limit) {
  double enter = 0;
  double leave = limit;
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    const double inside = turn(mesh.start(edge), mesh.end(edge), start);
    const double gain = turn({}, mesh.end(edge) - mesh.start(edge), ahead);
    if (gain > 0) enter = std::max(enter, -inside / gain);
    if (gain < 0) leave = std::min(leave, -inside / gain);
    if (gain == 0 && inside < 0) return {infinity, 0};
  }
  return {enter, leave};
}

}  // namespace

void list_landings(const MeshQueries& queries, std::span<const PolygonId> polygons, Vec3 start,
                   Vec3 ahead, const Reach& reach, std::vector<MeshPoint>& landings) {
  landings.clear();
  for (const PolygonId polygon : polygons) {
    const auto [enter, leave] = stretch_within(*queries.mesh().original, polygon, start, ahead,
                                               reach.farthest + 2 * reach.inset);
    if (enter > std::min(leave, reach.farthest) || leave < reach.nearest) continue;
    const double along = std::min(enter + reach.inset, (enter + leave) / 2);
    Vec3 place = start + ahead * std::max(enter > 0 ? along : 0, reach.nearest);
    place.y = queries.height(polygon, place);
    const double rise = place.y - start.y;
    if (rise >= reach.lowest && rise <= reach.highest) landings.push_back({place, polygon});
  }
  const auto rank = [&](const MeshPoint& landing) {
    return std::tuple(ground_distance_squared(start, landing.position), -landing.position.y,
                      landing.polygon);
  };
  std::sort(landings.begin(), landings.end(),
            [&](const MeshPoint& a, const MeshPoint& b) { return rank(a) < rank(b); });
}

bool can_walk(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to, double limit) {
  if (mesh.polygons[from.polygon].island != mesh.polygons[to.polygon].island) return false;
  struct Step {
    double estimate = 0;  // of the whole walk
    double walked = 0;
    MeshPoint at;
    bool operator<(const Step& other) const {
      return std::tie(estimate, walked, at.polygon) >
             std::tie(other.estimate, other.walked, other.at.polygon);
    }
  };
  std::priority_queue<Step> open;
  std::set<PolygonId> entered;
  for (open.push({.at = from}); !open.empty();) {
    const Step step = open.top();
    open.pop();
    if (step.at.polygon == to.polygon) return true;
    if (!entered.insert(step.at.polygon).second) continue;
    for (const CornerId edge : mesh.polygons[step.at.polygon].corners) {
      const PolygonId next = mesh.corners[edge].neighbour;
      if (!next.valid()) continue;
      const Vec3 gate = nearest_on_segment(step.at.position, mesh.start(edge), mesh.end(edge));
      const double walked = step.walked + distance(step.at.position, gate);
      const double estimate = walked + distance(gate, to.position);
      if (estimate <= limit) open.push({estimate, walked, {gate, next}});
    }
  }
  return false;
}

}  // namespace navkiln::jumps
