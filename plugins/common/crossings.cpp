// Give a path one point on each portal. Its cost is a convex function of how far along they lie,
// and each length involves only two of them. So Newton's method moves all points at once, in linear
// time a step, and cannot get stuck where two meet at a vertex, as moving one at a time does.
// A logarithmic barrier keeps them on their portals and rounds off lengths near zero. It is lowered
// in stages (Boyd and Vandenberghe, "Convex Optimization", 2004, chapter 11).

#include "common/crossings.hpp"

#include <algorithm>
#include <cmath>

namespace navkiln::kit {
namespace {

constexpr int stages = 7;
constexpr double barrier_fall = 0.03;  // from one stage to the next
constexpr int most_steps = 40;         // of a stage; about six are usual
constexpr double end_share = 1e-5;     // a point this near the end of its portal is on the vertex

// A point that slides on a portal. The path's ends have a span of zero.
struct Bead {
  Vec3 start;  // from the path's start
  Vec3 span;
  double rate = 0;  // the cost of a unit of length from the bead before
  double share = 0.5;

  double slope = 0;      // the cost's first derivative by `share`
  double stiffness = 0;  // its second
  double coupling = 0;   // its derivative by `share` and that of the bead before
  double move = 0;       // Newton's step

  [[nodiscard]] Vec3 moved(double stride) const { return start + span * (share + stride * move); }
};

// The cost with its barrier, after a part of Newton's step.
double cost_after(const Array<Bead>& beads, double barrier, double stride) {
  double cost = 0;
  for (std::size_t i = 1; i < beads.size(); ++i) {
    const double share = beads[i].share + stride * beads[i].move;
    if (!(share > 0 && share < 1)) return infinity;
    const Vec3 leg = (beads[i].moved(stride) - beads[i - 1].moved(stride)) * beads[i].rate;
    const double rounded = std::sqrt(ground_dot(leg, leg) + barrier * barrier);
    cost += rounded - barrier * std::log((1 + rounded / barrier) * share * (1 - share));
  }
  return cost;
}

void differentiate(Array<Bead>& beads, double barrier) {
  for (Bead& bead : beads) {
    const double to_start = 1 / bead.share;
    const double to_end = 1 / (1 - bead.share);
    bead.slope = barrier * (to_end - to_start);
    bead.stiffness = barrier * (to_end * to_end + to_start * to_start);
  }
  for (std::size_t i = 1; i < beads.size(); ++i) {
    Bead& before = beads[i - 1];
    Bead& bead = beads[i];
    const Vec3 leg = (bead.moved(0) - before.moved(0)) * bead.rate;
    const Vec3 pulls = bead.span * bead.rate;  // how the leg changes with each of the two shares
    const Vec3 pushes = before.span * -bead.rate;
    const double rounded = std::sqrt(ground_dot(leg, leg) + barrier * barrier);
    const double tension = 1 / (barrier + rounded);
    const auto curvature = [&, scale = tension * tension / rounded](Vec3 a, Vec3 b) {
      return scale * (turn({}, leg, a) * turn({}, leg, b) +
                      barrier * (barrier + rounded) * ground_dot(a, b));
    };
    bead.slope += tension * ground_dot(leg, pulls);
    before.slope += tension * ground_dot(leg, pushes);
    bead.stiffness += curvature(pulls, pulls);
    before.stiffness += curvature(pushes, pushes);
    bead.coupling = curvature(pulls, pushes);
  }
}

// Solves the tridiagonal system for the moves. Returns twice the gain that they promise.
double find_moves(Array<Bead>& beads) {
  for (std::size_t i = 1; i < beads.size(); ++i) {
    const double factor = beads[i].coupling / beads[i - 1].stiffness;
    beads[i].stiffness -= factor * beads[i].coupling;
    beads[i].slope -= factor * beads[i - 1].slope;
  }
  double promise = 0;
  for (std::size_t i = beads.size() - 2; i > 0; --i) {
    Bead& bead = beads[i];
    bead.move = -(bead.slope + beads[i + 1].coupling * beads[i + 1].move) / bead.stiffness;
    promise += bead.slope * bead.slope / bead.stiffness;
  }
  return promise;
}

// Moves the beads to near the least cost under one barrier.
void settle(Array<Bead>& beads, double barrier) {
  double cost = cost_after(beads, barrier, 0);
  for (int step = 0; step < most_steps; ++step) {
    differentiate(beads, barrier);
    const double promise = find_moves(beads);
    if (!(promise > 0.1 * barrier)) return;
    double stride = 1;
    double lowered = cost_after(beads, barrier, stride);
    while (!(lowered <= cost - 0.1 * stride * promise)) {
      stride /= 2;
      if (stride < 1e-6) return;  // what is left to gain is lost in rounding
      lowered = cost_after(beads, barrier, stride);
    }
    for (Bead& bead : beads) bead.share += stride * bead.move;
    cost = lowered;
  }
}

Array<Bead> thread_beads(const SmoothRequest& request, Memory* memory) {
  const MeshView& mesh = request.queries.mesh();
  const Vec3 origin = request.from.position;
  Array<Bead> beads(memory);
  beads.reserve(request.corridor.size() + 2);
  double rate = request.costs[mesh.polygons[request.from.polygon].area];
  beads.push_back({.rate = rate});
  for (const CornerId portal : request.corridor) {
    beads.push_back({mesh.start(portal) - origin, mesh.end(portal) - mesh.start(portal), rate});
    rate = request.costs[mesh.polygons[mesh.corners[portal].neighbour].area];
  }
  beads.push_back({.start = request.to.position - origin, .rate = rate});
  return beads;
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
  Array<Bead> beads = thread_beads(request, memory);
  const auto differ = [](const Bead& a, const Bead& b) { return a.rate != b.rate; };
  if (std::adjacent_find(beads.begin(), beads.end(), differ) == beads.end()) return crossings;

  double barrier = 0;  // starts at a tenth of the mean cost of a leg
  for (std::size_t i = 1; i < beads.size(); ++i) {
    const double leg = ground_distance(beads[i - 1].moved(0), beads[i].moved(0));
    barrier += 0.1 * beads[i].rate * leg / beads.size();
  }
  for (int stage = 0; stage < stages && barrier > 0; ++stage) {
    settle(beads, barrier);
    barrier *= barrier_fall;
  }
  for (std::uint32_t i = 1; i + 1 < beads.size(); ++i) {
    if (differ(beads[i], beads[i + 1]))
      crossings.push_back(crossing_at(request, i, beads[i].share));
  }
  return crossings;
}

}  // namespace navkiln::kit
