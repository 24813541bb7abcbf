// The cost is a convex function of how far along their segments the points lie, and each length
// involves only two of them. So Newton's method moves all points at once, in linear time a step,
// and cannot get stuck where two meet at a vertex, as moving one at a time does. A point stiffens
// as it nears the end for which it heads (after Coleman and Li, 1996).

#include "refraction.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace navkiln::funnel {
namespace {

constexpr int usual_steps = 12;
constexpr int most_steps = 60;

// Lengths near zero are rounded off, to have a slope. These are shares of the whole way's cost.
constexpr std::array roundings{1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8};
constexpr double least_gain = 1e-5;  // times the rounding

constexpr double end_share = 1e-5;  // a point this near the end of its segment is on the vertex

double share_after(const Waypoint& waypoint, double stride) {
  return std::clamp(waypoint.share + stride * waypoint.move, 0.0, 1.0);
}

// From the waypoint before, in units of cost, after a part of Newton's step.
Vec3 leg_to(const Waypoint& waypoint, const Waypoint& before, double stride) {
  return (waypoint.start - before.start + waypoint.span * share_after(waypoint, stride) -
          before.span * share_after(before, stride)) *
         waypoint.rate;
}

double cost_after(std::span<const Waypoint> chain, double rounding, double stride) {
  double cost = 0;
  for (std::size_t i = 1; i < chain.size(); ++i) {
    const Vec3 leg = leg_to(chain[i], chain[i - 1], stride);
    cost += std::sqrt(ground_dot(leg, leg) + rounding * rounding);
  }
  return cost;
}

void differentiate(std::span<Waypoint> chain, double rounding) {
  for (std::size_t i = 1; i < chain.size(); ++i) {
    Waypoint& before = chain[i - 1];
    Waypoint& waypoint = chain[i];
    const Vec3 leg = leg_to(waypoint, before, 0);
    const Vec3 pulls = waypoint.span * waypoint.rate;  // how the leg changes with each share
    const Vec3 pushes = before.span * -waypoint.rate;
    const double tension = 1 / std::sqrt(ground_dot(leg, leg) + rounding * rounding);
    const auto curvature = [&](Vec3 a, Vec3 b) {
      return tension * tension * tension *
             (turn({}, leg, a) * turn({}, leg, b) + rounding * rounding * ground_dot(a, b));
    };
    waypoint.slope = tension * ground_dot(leg, pulls);
    before.slope += tension * ground_dot(leg, pushes);
    waypoint.stiffness = curvature(pulls, pulls);
    before.stiffness += curvature(pushes, pushes);
    waypoint.coupling = curvature(pulls, pushes);
  }
}

// Solves the tridiagonal system for the moves. Returns twice the gain that they promise.
double find_moves(std::span<Waypoint> chain, double least_stiffness) {
  chain.front().stiffness = infinity;
  for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
    Waypoint& waypoint = chain[i];
    const double room = waypoint.slope > 0 ? waypoint.share : 1 - waypoint.share;
    const double factor = waypoint.coupling / chain[i - 1].stiffness;
    waypoint.stiffness =
        std::max(waypoint.stiffness - factor * waypoint.coupling, least_stiffness) +
        std::abs(waypoint.slope) / (room + 1e-30);
    waypoint.slope -= factor * chain[i - 1].slope;
  }
  double promise = 0;
  for (std::size_t i = chain.size() - 2; i > 0; --i) {
    Waypoint& waypoint = chain[i];
    waypoint.move =
        -(waypoint.slope + chain[i + 1].coupling * chain[i + 1].move) / waypoint.stiffness;
    promise += waypoint.slope * waypoint.slope / waypoint.stiffness;
  }
  return promise;
}

void take_step(std::span<Waypoint> chain, double stride) {
  for (Waypoint& waypoint : chain) waypoint.share = share_after(waypoint, stride);
}

// Whether it got to the least cost in that many steps.
bool settle(std::span<Waypoint> chain, double rounding, int steps) {
  const double negligible = least_gain * rounding;
  double cost = cost_after(chain, rounding, 0);
  for (int step = 0; step < steps; ++step) {
    differentiate(chain, rounding);
    const double promise = find_moves(chain, negligible);
    if (promise <= negligible) {
      if (step > 0) take_step(chain, 1);  // its gain is lost in rounding, but it doubles the digits
      return true;
    }
    double stride = 1;
    double lowered = cost_after(chain, rounding, stride);
    while (!(lowered <= cost - 0.01 * stride * promise)) {
      stride /= 4;
      if (stride < 1e-9) return false;
      lowered = cost_after(chain, rounding, stride);
    }
    take_step(chain, stride);
    cost = lowered;
  }
  return false;
}

}  // namespace

// Where points meet, the cost has a crease along which Newton's method only creeps. It is then
// rounded off widely, and sharpened in stages.
void refract(std::span<Waypoint> chain) {
  const double cost = cost_after(chain, 0, 0);
  if (cost == 0) return;
  const double rounding = roundings.back() * cost;
  if (!settle(chain, rounding, usual_steps)) {
    for (const double share : roundings) settle(chain, share * cost, most_steps);
  }

  for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
    Waypoint& waypoint = chain[i];
    const double width =
        std::max(waypoint.rate, chain[i + 1].rate) * ground_distance({}, waypoint.span);
    const double near = std::clamp(10 * rounding / width, end_share, 0.5);
    if (waypoint.share < near) waypoint.share = 0;
    if (waypoint.share > 1 - near) waypoint.share = 1;
  }
}

}  // namespace navkiln::funnel
