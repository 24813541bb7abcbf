#pragma once

#include <algorithm>
#include <cmath>
#include <navkiln/geometry.hpp>

namespace navkiln::astar {

// std::max(x, 0.0) would be a branch, which a search would often mispredict.
inline double positive_part(double x) { return (x + std::abs(x)) / 2; }

// A portal's ends, and what the landmarks say is left to pay from each.
struct PortalView {
  Vec3 start;
  Vec3 end;
  double from_start = 0;
  double from_end = 0;
  double toll = 0;  // for walking along it; 0 if the landmarks have one figure for all of it

  // Between the ends it may dip, as fast as one walks away from them.
  [[nodiscard]] double left_at(double share) const {
    return std::max(from_start - share * toll, from_end - (1 - share) * toll);
  }

  // The shortest way to the goal divides the portal's line as the distances of its ends from that
  // line do, whichever side the goal is on.
  [[nodiscard]] double share_toward(Vec3 from, Vec3 goal) const {
    const Vec3 span = end - start;
    const double from_aside = std::abs(turn(start, end, from)) + never_zero;
    const double goal_aside = std::abs(turn(start, end, goal)) + never_zero;
    return (ground_dot(from - start, span) * goal_aside +
            ground_dot(goal - start, span) * from_aside) /
           ((from_aside + goal_aside) * ground_dot(span, span));
  }

  // Where the way from `from`, at that rate, grows along the portal as fast as what is left falls.
  [[nodiscard]] double share_downhill(Vec3 from, double rate) const {
    const Vec3 span = end - start;
    const double rise = from_end - from_start;
    const double width_squared = ground_dot(span, span);
    const double run =
        std::sqrt(positive_part(rate * rate * width_squared - rise * rise)) + never_zero;
    const double aside = std::abs(turn(start, end, from)) + 1e-9 * width_squared;
    return (ground_dot(from - start, span) * run - aside * rise) / (width_squared * run);
  }

  static constexpr double never_zero = 1e-100;
};

}  // namespace navkiln::astar
