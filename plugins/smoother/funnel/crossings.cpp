// Give a path one point on each portal. Its cost is a convex function of how far along they lie,
// and each length involves only two of them. So Newton's method moves all points at once, in linear
// time a step, and cannot get stuck where two meet at a vertex, as moving one at a time does.
// A logarithmic barrier keeps them on their portals and rounds off lengths near zero. It is lowered
// in stages (Boyd and Vandenberghe, "Convex Optimization", 2004, chapter 11).

#include "crossings.hpp"

#include <algorithm>
#include <cmath>

namespace navkiln::funnel {
namespace {

constexpr int stages = 7;
constexpr double barrier_fall = 0.03;  // from one stage to the next
constexpr int most_steps = 40;         // of a stage; about six are usual
constexpr double end_share = 1e-5;     // a point this near the end of its portal is on the vertex

// A point that slides on a portal. The path's ends have a span of zero.
struct Waypoint {
  Vec3 start;  // from the path's start
  Vec3 span;
  double rate = 0;  // the cost of a unit of length from the waypoint before
  double share = 0.5;

  double slope = 0;      // the cost's first derivative by `share`
  double stiffness = 0;  // its second
  double coupling = 0;   // its derivative by `share` and that of the waypoint before
  double move = 0;       // Newton's step

  [[nodiscard]] Vec3 moved(double stride) const { return start + span * (share + stride * move); }
};

// The cost with its barrier, after a part of Newton's step.
double cost_after(const Array<Waypoint>& waypoints, double barrier, double stride) {
  double cost = 0;
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const double share = waypoints[i].share + stride * waypoints[i].move;
    if (!(share > 0 && share < 1)) return infinity;
    const Vec3 leg =
        (waypoints[i].moved(stride) - waypoints[i - 1].moved(stride)) * waypoints[i].rate;
    const double rounded = std::sqrt(ground_dot(leg, leg) + barrier * barrier);
    cost += rounded - barrier * std::log((1 + rounded / barrier) * share * (1 - share));
  }
  return cost;
}

void differentiate(Array<Waypoint>& waypoints, double barrier) {
  for (Waypoint& waypoint : waypoints) {
    const double to_start = 1 / waypoint.share;
    const double to_end = 1 / (1 - waypoint.share);
    waypoint.slope = barrier * (to_end - to_start);
    waypoint.stiffness = barrier * (to_end * to_end + to_start * to_start);
  }
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    Waypoint& before = waypoints[i - 1];
    Waypoint& waypoint = waypoints[i];
    const Vec3 leg = (waypoint.moved(0) - before.moved(0)) * waypoint.rate;
    const Vec3 pulls =
        waypoint.span * waypoint.rate;  // how the leg changes with each of the two shares
    const Vec3 pushes = before.span * -waypoint.rate;
    const double rounded = std::sqrt(ground_dot(leg, leg) + barrier * barrier);
    const double tension = 1 / (barrier + rounded);
    const auto curvature = [&, scale = tension * tension / rounded](Vec3 a, Vec3 b) {
      return scale * (turn({}, leg, a) * turn({}, leg, b) +
                      barrier * (barrier + rounded) * ground_dot(a, b));
    };
    waypoint.slope += tension * ground_dot(leg, pulls);
    before.slope += tension * ground_dot(leg, pushes);
    waypoint.stiffness += curvature(pulls, pulls);
    before.stiffness += curvature(pushes, pushes);
    waypoint.coupling = curvature(pulls, pushes);
  }
}

// Solves the tridiagonal system for the moves. Returns twice the gain that they promise.
double find_moves(Array<Waypoint>& waypoints) {
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const double factor = waypoints[i].coupling / waypoints[i - 1].stiffness;
    waypoints[i].stiffness -= factor * waypoints[i].coupling;
    waypoints[i].slope -= factor * waypoints[i - 1].slope;
  }
  double promise = 0;
  for (std::size_t i = waypoints.size() - 2; i > 0; --i) {
    Waypoint& waypoint = waypoints[i];
    waypoint.move =
        -(waypoint.slope + waypoints[i + 1].coupling * waypoints[i + 1].move) / waypoint.stiffness;
    promise += waypoint.slope * waypoint.slope / waypoint.stiffness;
  }
  return promise;
}

// Moves the waypoints to near the least cost under one barrier.
void settle(Array<Waypoint>& waypoints, double barrier) {
  double cost = cost_after(waypoints, barrier, 0);
  for (int step = 0; step < most_steps; ++step) {
    differentiate(waypoints, barrier);
    const double promise = find_moves(waypoints);
    if (!(promise > 0.1 * barrier)) return;
    double stride = 1;
    double lowered = cost_after(waypoints, barrier, stride);
    while (!(lowered <= cost - 0.1 * stride * promise)) {
      stride /= 2;
      if (stride < 1e-6) return;  // what is left to gain is lost in rounding
      lowered = cost_after(waypoints, barrier, stride);
    }
    for (Waypoint& waypoint : waypoints) waypoint.share += stride * waypoint.move;
    cost = lowered;
  }
}

Array<Waypoint> waypoints_on_portals(const SmoothRequest& request, Memory* memory) {
  const MeshView& mesh = request.queries.mesh();
  const Vec3 origin = request.from.position;
  Array<Waypoint> waypoints(memory);
  waypoints.reserve(request.corridor.size() + 2);
  double rate = request.costs[mesh.polygons[request.from.polygon].area];
  waypoints.push_back({.rate = rate});
  for (const CornerId portal : request.corridor) {
    waypoints.push_back({mesh.start(portal) - origin, mesh.end(portal) - mesh.start(portal), rate});
    rate = request.costs[mesh.polygons[mesh.corners[portal].neighbour].area];
  }
  waypoints.push_back({.start = request.to.position - origin, .rate = rate});
  return waypoints;
}

Bend crossing_at(const SmoothRequest& request, std::uint32_t crossed, double share) {
  const MeshView& mesh = request.queries.mesh();
  const CornerId portal = request.corridor[crossed - 1];
  const PolygonId polygon = mesh.corners[portal].neighbour;
  if (share < end_share) return {{mesh.start(portal), polygon}, crossed};
  if (share > 1 - end_share) return {{mesh.end(portal), polygon}, crossed};
  Vec3 position = lerp(mesh.start(portal), mesh.end(portal), share);
  position.y = request.queries.height(polygon, position);
  return {{position, polygon}, crossed};
}

}  // namespace

Array<Bend> cheapest_crossings(const SmoothRequest& request, Memory* memory) {
  Array<Bend> crossings(memory);
  if (request.costs.uniform) return crossings;
  Array<Waypoint> waypoints = waypoints_on_portals(request, memory);
  const auto differ = [](const Waypoint& a, const Waypoint& b) { return a.rate != b.rate; };
  if (std::adjacent_find(waypoints.begin(), waypoints.end(), differ) == waypoints.end())
    return crossings;

  double barrier = 0;  // starts at a tenth of the mean cost of a leg
  for (std::size_t i = 1; i < waypoints.size(); ++i) {
    const double leg = ground_distance(waypoints[i - 1].moved(0), waypoints[i].moved(0));
    barrier += 0.1 * waypoints[i].rate * leg / waypoints.size();
  }
  for (int stage = 0; stage < stages && barrier > 0; ++stage) {
    settle(waypoints, barrier);
    barrier *= barrier_fall;
  }
  for (std::uint32_t i = 1; i + 1 < waypoints.size(); ++i) {
    if (differ(waypoints[i], waypoints[i + 1]))
      crossings.push_back(crossing_at(request, i, waypoints[i].share));
  }
  return crossings;
}

}  // namespace navkiln::funnel
