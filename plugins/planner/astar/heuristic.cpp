#include "heuristic.hpp"

namespace navkiln::astar {

void Heuristic::begin(const SearchRequest& request, const kit::StopGraph& graph) {
  goal_ = request.to.position;
  rate_ = request.costs.cheapest;
  entrances_ = {};
  from_entrance_ = infinity;
  has_links_ = false;
  for (const PassageId id : graph.mesh().passages.ids()) {
    const Passage& passage = graph.mesh().passages[id];
    if (!graph.may_take(passage)) continue;
    has_links_ = true;
    const double cost = request.costs.of(passage);
    if (cost >= rate_ * ground_distance(passage.from.position, passage.to.position)) continue;
    entrances_.add(passage.from.position);
    from_entrance_ =
        std::min(from_entrance_, cost + rate_ * ground_distance(passage.to.position, goal_));
  }

  // Obstacles and bans only lengthen ways on the ground, but any link may shorten them. So may the
  // stops that edits and costs add to the graph of midpoints.
  const bool same_stops = request.costs.uniform && request.queries.replaced().empty();
  uses_landmarks_ = landmarks_ != nullptr && !has_links_ &&
                    (same_stops || landmarks_->metric() == Metric::ground);
  if (!uses_landmarks_) return;
  landmark_goal_ = landmarks_->goal_at(goal_, request.queries.origin(request.to.polygon));
}

}  // namespace navkiln::astar
