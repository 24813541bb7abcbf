#include "heuristic.hpp"

namespace navkiln::astar {
namespace {

// Landmarks on the ground are not exact. This share of them hides no better way.
constexpr double safe_share = 0.9;

}  // namespace

void Heuristic::begin(const SearchRequest& request) {
  goal_ = request.to.position;
  rate_ = landmark_rate_ = request.costs.cheapest;
  shortcuts_ = links_ = {};

  // Obstacles and bans only lengthen ways on the ground. But the stops that edits and costs add to
  // the graph of midpoints may shorten them.
  const bool same_stops = request.costs.uniform && request.queries.replaced().empty();
  uses_landmarks_ =
      landmarks_ != nullptr && (same_stops || landmarks_->metric() == Metric::ground) &&
      (request.costs.uniform || !is_short(ground_distance(request.from.position, goal_)));
  if (!uses_landmarks_) return;
  landmark_goal_ = landmarks_->goal_at(goal_, request.queries.origin(request.to.polygon));
}

double Heuristic::allow_for_links(const SearchRequest& request, const OpenLinks& links) {
  shortcuts_ = links.shortcuts;
  const double straight = ground_distance(request.from.position, goal_);
  uses_landmarks_ =
      uses_landmarks_ && landmarks_->metric() == Metric::ground && !is_short(straight);
  const double by_straight_lines = std::min(links.least_detour, links.least_cost);
  if (!uses_landmarks_) return by_straight_lines;

  landmark_rate_ = safe_share * rate_;
  const MeshQueries& queries = request.queries;
  const MeshView& mesh = queries.mesh();
  const Landmarks::Goal start =
      landmarks_->goal_at(request.from.position, queries.origin(request.from.polygon));
  const auto by_landmarks = [&](const MeshPoint& point, const Landmarks::Goal& end) {
    return landmark_rate_ * landmarks_->to_go(point.position, queries.origin(point.polygon), end);
  };
  double to_entrance = infinity;
  for (const PassageId id : mesh.passages.ids()) {
    const Passage& passage = mesh.passages[id];
    if (!may_take(passage, mesh, request.costs)) continue;
    // The straight line is quicker to find, and rules most links out.
    double before = rate_ * ground_distance(request.from.position, passage.from.position);
    if (before < to_entrance) before = std::max(before, by_landmarks(passage.from, start));
    to_entrance = std::min(to_entrance, before);
    const double cost = request.costs.of(passage);
    double after = rate_ * ground_distance(passage.to.position, goal_);
    if (cost + after < links_.from_entrance()) {
      after = std::max(after, by_landmarks(passage.to, landmark_goal_));
    }
    links_.add(passage.from.position, cost + after);
  }
  return std::max(by_straight_lines, to_entrance + links_.from_entrance());
}

}  // namespace navkiln::astar
