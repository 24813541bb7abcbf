#include "lookup.hpp"

#include <algorithm>

#include <navkiln/kit/search/expansion.hpp>

namespace navkiln::hub_labels {

// The most promising hub is tried first, since its length rules out most of the others.
void Lookup::search(const SearchRequest& request, Route& route, Context& /*context*/) {
  if (request.queries.walk_straight(request.from, request.to, request.costs, nullptr)) {
    route.points = {request.from, request.to};
    route.graph_cost = ground_distance(request.from.position, request.to.position);
    route.found = true;
    return;
  }
  epsilon_ = request.queries.epsilon();
  out_ = back_ = {};
  list_meetings(request);
  const auto later = [](const Meeting& a, const Meeting& b) {
    return std::pair(a.least(), a.hub) > std::pair(b.least(), b.hub);
  };
  std::make_heap(meetings_.begin(), meetings_.end(), later);
  while (!meetings_.empty() && meetings_.front().least() < shortest()) {
    std::pop_heap(meetings_.begin(), meetings_.end(), later);
    const Meeting meeting = meetings_.back();
    meetings_.pop_back();
    if (!kit::may_expand(request, directory_.pivots[meeting.hub].position, route)) return;
    try_meeting(request, meeting);
  }
  if (out_.first.valid()) join_legs(request, route);
}

// The pages' bounds hold for whole polygons. In the open, the straight line gives a better one.
void Lookup::list_meetings(const SearchRequest& request) {
  const std::vector<Listing>& starts = directory_.pages[request.from.polygon].listings;
  const std::vector<Listing>& goals = directory_.pages[request.to.polygon].listings;
  for (std::uint32_t i = 0; i < starts.size(); ++i) start_listing_[starts[i].hub] = i;
  meetings_.clear();
  for (std::uint32_t i = 0; i < goals.size(); ++i) {
    const PivotId hub = goals[i].hub;
    const std::uint32_t match = start_listing_[hub];
    if (match >= starts.size() || starts[match].hub != hub) continue;
    const auto least = [&](const Listing& listing, const MeshPoint& end) {
      const double straight = ground_distance(end.position, directory_.pivots[hub].position);
      return std::max(listing.least, float_below(straight));
    };
    meetings_.push_back(
        {hub, {match, least(starts[match], request.from)}, {i, least(goals[i], request.to)}});
  }
}

void Lookup::try_meeting(const SearchRequest& request, const Meeting& meeting) {
  const Leg out = best_leg(request.from, meeting.start.listing);
  if (!(out.length + meeting.goal.least < shortest())) return;
  const Leg back = best_leg(request.to, meeting.goal.listing);
  if (!(out.length + back.length < shortest())) return;
  out_ = out;
  back_ = back;
}

Lookup::Leg Lookup::best_leg(const MeshPoint& end, std::uint32_t listing) const {
  const Page& page = directory_.pages[end.polygon];
  Leg best;
  for (const Via& via : page.vias_of(listing)) {
    const Window& window = page.windows[via.window];
    const Vec2 offset = kit::on_ground(end.position - directory_.pivots[window.pivot].position);
    if (!window.cone.holds(offset, epsilon_)) continue;
    const double length = norm(offset) + directory_.steps[via.step].length;
    if (length < best.length) best = {length, via.step};
  }
  return best;
}

void Lookup::join_legs(const SearchRequest& request, Route& route) {
  const Tree& steps = directory_.steps;
  const auto turn_at = [&](PivotId id) {
    polyanya::extend_path(route.points, directory_.pivots[id]);
  };
  polyanya::extend_path(route.points, request.from);
  for (StepId id = out_.first; id.valid(); id = steps[id].next) turn_at(steps[id].pivot);
  before_goal_.clear();
  for (StepId id = back_.first; steps[id].next.valid(); id = steps[id].next) {
    before_goal_.push_back(steps[id].pivot);
  }
  std::for_each(before_goal_.rbegin(), before_goal_.rend(), turn_at);
  polyanya::extend_path(route.points, request.to);
  route.graph_cost = shortest();
  route.found = true;
}

}  // namespace navkiln::hub_labels
