#include "heuristic.hpp"

namespace navkiln::astar {
namespace {

constexpr double usual_excess = 1.1;  // most trips cost less than this times their least
constexpr double safe_share = 0.9;    // of the landmarks' bound, which hides no better way

// The landmarks' error does not shrink with the trip, so a cautious search of fewer than this many
// of the widest portal does without them.
constexpr double least_trip = 3;

}  // namespace

void Heuristic::begin(const SearchRequest& request, const Features& features, Trust trust) {
  const Features::Background background = features.background(request.costs, request.from.polygon);
  places_ = &features.places();
  new_ground_ = &features.new_ground();
  least_rate_ = std::min(request.costs.cheapest, features.all_links().least(request.costs));
  is_varied_ = is_rough_ = !background.is_plain;
  ruler_ = {background.straight_rate,
            background.landmark_scale * share_of_landmarks(request, features, trust)};
  landmarks_ = ruler_.landmark_scale > 0 ? &*features.guide().landmarks : nullptr;
  steepest_ = scaled(features.guide().terrain.highest_rate());
  aims_.assign(1, {spot_at(request.to)});
  detours_.list(features, request.costs, ruler_);
  if (!has_features()) return;

  const MeshQueries& queries = request.queries;
  const bool can_walk = queries.island(request.from.polygon) == queries.island(request.to.polygon);
  const auto horizon = [&] { return can_walk ? usual_excess * least_cost_ : infinity; };
  start_ = spot_at(request.from);
  least_cost_ = ruler_(start_, goal().spot);
  detours_.measure(start_, goal().spot, ruler_, horizon());
  for (const Detours::Detour& detour : detours_.all()) {
    least_cost_ = std::min(least_cost_, detour.whole());
  }
  take_in(horizon());
}

// Edits, costs and links add stops to the graph of midpoints, which may shorten its ways.
double Heuristic::share_of_landmarks(const SearchRequest& request, const Features& features,
                                     Trust trust) {
  const std::optional<Landmarks>& landmarks = features.guide().landmarks;
  if (!landmarks) return 0;
  if (landmarks->metric() == Metric::midpoints) {
    const bool has_links = features.all_links().least(request.costs) < infinity;
    return request.costs.uniform && !has_links && request.queries.replaced().empty() ? 1 : 0;
  }
  if (trust == Trust::full) return 1;
  const double trip = ground_distance(request.from.position, request.to.position);
  return trip < least_trip * landmarks->widest_portal() ? 0 : safe_share;
}

bool Heuristic::widen_to(double horizon) {
  if (detours_.all().empty() || horizon <= horizon_) return false;
  const std::pair before(aims_.size(), is_varied_);
  detours_.measure(start_, goal().spot, ruler_, horizon);
  take_in(horizon);
  return std::pair(aims_.size(), is_varied_) != before;
}

double Heuristic::next_horizon() const {
  double next = infinity;
  for (const Detours::Detour& detour : detours_.all()) {
    const bool matters = detour.whole() > horizon_ && (detour.is_shortcut || !is_varied_);
    if (matters) next = std::min(next, detour.whole());
  }
  return next;
}

void Heuristic::take_in(double horizon) {
  horizon_ = horizon;
  aims_.resize(1);
  for (const Detours::Detour& detour : detours_.all()) {
    if (detour.whole() > horizon) continue;
    is_varied_ = true;
    if (detour.is_shortcut) aims_.push_back({detour.feature->from, detour.cost + detour.after});
  }
}

Spot Heuristic::spot_at(const MeshPoint& point) const {
  Spot spot{.centre = point.position};
  if (landmarks_ != nullptr) spot.range = new_ground_->range_of(point);
  return spot;
}

Crossing Heuristic::crossing_at(const Portal& portal, Vec3 point) const {
  const Vec3 span = portal.end - portal.start;
  const double share =
      ground_dot(point - portal.start, span) / (ground_dot(span, span) + PortalView::never_zero);
  double least = infinity;
  for (const Aim& aim : aims_) {
    if (aim.beyond < least) least = std::min(least, to_go(aim, view_of(portal, aim), point, share));
  }
  return {point, std::max(least, at_least(point))};
}

// Most often one aim is so far ahead at the portal's middle that no other can win anywhere on it.
Crossing Heuristic::best_of_all(const Portal& portal, Vec3 from, double rate) {
  const Vec3 middle = lerp(portal.start, portal.end, 0.5);
  const double margin = rate * ground_distance(portal.start, portal.end);
  double least_at_middle = infinity;
  for (Aim& aim : aims_) {
    aim.at_middle = aim.beyond;
    if (aim.at_middle > least_at_middle + margin) continue;
    aim.view = view_of(portal, aim);
    aim.at_middle = to_go(aim, aim.view, middle, 0.5);
    least_at_middle = std::min(least_at_middle, aim.at_middle);
  }

  Crossing best{middle, infinity};
  double least = infinity;
  for (const Aim& aim : aims_) {
    if (aim.at_middle > least_at_middle + margin) continue;
    // Inside a patch there is no way to aim at it, so the crossing stays where it suits the goal.
    const bool is_inside = aim.at_middle <= aim.beyond && aim.spot.radius > 0;
    const Aim& leader = is_inside ? goal() : aim;
    Crossing crossing = best_crossing(leader, leader.view, from, rate);
    if (is_inside) crossing = crossing_at(portal, crossing.position);
    const double whole = rate * ground_distance(from, crossing.position) + crossing.to_go;
    if (whole < least) best = crossing;
    least = std::min(least, whole);
  }
  return {best.position, std::max(best.to_go, at_least(best.position))};
}

double Heuristic::to_go(const MeshPoint& point) const {
  const Spot spot = spot_at(point);
  double least = infinity;
  for (const Aim& aim : aims_) least = std::min(least, ruler_(spot, aim.spot) + aim.beyond);
  return std::max(least, at_least(point.position));
}

}  // namespace navkiln::astar
