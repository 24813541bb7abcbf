#pragma once

#include <algorithm>
#include <cmath>

#include "landmarks.hpp"
#include "link_bounds.hpp"

namespace navkiln::astar {

// std::max(x, 0.0) would be a branch, which a search would often mispredict.
inline double positive_part(double x) { return (x + std::abs(x)) / 2; }

// A portal's ends, and the length that the landmarks say is left from each.
struct Portal {
  Vec3 start;
  Vec3 end;
  double from_start = 0;
  double from_end = 0;
  double width = 0;  // as far as the landmarks know: 0 if they have one figure for all of it

  // Between the ends it may dip, as fast as one walks away from them.
  [[nodiscard]] double length_left(double along) const {
    return std::max(from_start - along, from_end - (width - along));
  }
};

// A point of a way, and the least that the rest can cost.
struct Crossing {
  Vec3 position;
  double to_go = 0;
};

// Estimates the rest of a way: the length that is left at least, over the cheapest ground.
class Heuristic {
 public:
  explicit Heuristic(const Landmarks* landmarks) : landmarks_(landmarks) {}

  // For a search that takes no link.
  void begin(const SearchRequest& request);

  // The least that a whole way through any of the request's links can cost. From here on, the
  // estimates allow for those links.
  double allow_for_links(const SearchRequest& request, const OpenLinks& links);

  // Whether the landmarks' error may have made a walk from `start` noticeably dearer than need be.
  [[nodiscard]] bool may_have_misled(Vec3 start, double cost) const {
    const double straight = ground_distance(start, goal_);
    return is_short(straight) && cost > 1.05 * rate_ * straight;
  }

  // By the straight line, unless links cost less than the line between their ends.
  [[nodiscard]] double straight_from(Vec3 point) const {
    return shortcuts_.lower(rate_ * ground_distance(point, goal_), point, rate_);
  }

  [[nodiscard]] Portal look_at(const MeshView& mesh, CornerId edge, CornerId next_edge) const {
    Portal portal{mesh.start(edge), mesh.end(edge)};
    if (!uses_landmarks_ || !landmarks_->knows(edge)) return portal;
    portal.from_start = portal.from_end = landmarks_->to_go(edge, landmark_goal_);
    if (landmarks_->metric() == Metric::midpoints) return portal;
    portal.from_end = landmarks_->to_go(next_edge, landmark_goal_);
    portal.width = ground_distance(portal.start, portal.end);
    return portal;
  }

  [[nodiscard]] Crossing crossing_at(const Portal& portal, Vec3 point) const {
    const double along = std::min(portal.width, ground_distance(portal.start, point));
    return {point, to_go(portal, point, along)};
  }

  // Where the way from `from` through the portal seems shortest.
  [[nodiscard]] Crossing best_crossing(const Portal& portal, Vec3 from) const {
    const double from_middle = portal.length_left(portal.width / 2);
    const double straight_squared =
        ground_distance_squared(lerp(portal.start, portal.end, 0.5), goal_);
    const bool goal_is_hidden = from_middle * std::abs(from_middle) > straight_squared;
    const double best = goal_is_hidden ? share_downhill(portal, from) : share_toward(portal, from);
    const double share = 1 - positive_part(1 - positive_part(best));
    const Vec3 point = lerp(portal.start, portal.end, share);
    return {point, to_go(portal, point, share * portal.width)};
  }

 private:
  // Landmarks on the ground are not exact, and their error does not shrink with the trip.
  [[nodiscard]] bool is_short(double length) const {
    return landmarks_ != nullptr && length < 3 * landmarks_->widest_portal();
  }

  [[nodiscard, gnu::always_inline]] double to_go(const Portal& portal, Vec3 point,
                                                 double along) const {
    return std::max(straight_from(point),
                    links_.lower(landmark_rate_ * portal.length_left(along), point, rate_));
  }

  // The shortest way to the goal divides the portal's line as the distances of its ends from that
  // line do, whichever side the goal is on.
  [[nodiscard]] double share_toward(const Portal& portal, Vec3 from) const {
    const Vec3 span = portal.end - portal.start;
    const double from_aside = std::abs(turn(portal.start, portal.end, from)) + never_zero;
    const double goal_aside = std::abs(turn(portal.start, portal.end, goal_)) + never_zero;
    return (ground_dot(from - portal.start, span) * goal_aside +
            ground_dot(goal_ - portal.start, span) * from_aside) /
           ((from_aside + goal_aside) * ground_dot(span, span));
  }

  // Where the way from `from` grows along the portal as fast as the length that is left falls.
  [[nodiscard]] static double share_downhill(const Portal& portal, Vec3 from) {
    const Vec3 span = portal.end - portal.start;
    const double rise = portal.from_end - portal.from_start;
    const double width_squared = ground_dot(span, span);
    const double run = std::sqrt(positive_part(width_squared - rise * rise)) + never_zero;
    const double aside = std::abs(turn(portal.start, portal.end, from)) + 1e-9 * width_squared;
    return (ground_dot(from - portal.start, span) * run - aside * rise) / (width_squared * run);
  }

  static constexpr double never_zero = 1e-100;

  Landmarks::Goal landmark_goal_{};
  const Landmarks* landmarks_;
  Vec3 goal_;
  double rate_ = 1;
  double landmark_rate_ = 1;
  LinkBound shortcuts_;  // by straight lines, for the links that beat them
  LinkBound links_;      // by the landmarks, which any link may beat
  bool uses_landmarks_ = false;
};

}  // namespace navkiln::astar
