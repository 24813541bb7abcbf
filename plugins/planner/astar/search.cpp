#include "search.hpp"

#include "taut_cost.hpp"

namespace navkiln::astar {
namespace {

// Among links and costs all over the map, many ways cost nearly the same. The landmarks fall short
// by about an eighth there, and without these two the search would try all of those ways.
constexpr double rough_weight = 1.125;
constexpr double rough_slack = 0.01;

// A pass that has ignored a feature goes on to this many times the least cost through that.
constexpr double patience = 1.5;

// A slider errs by a part of a portal's width, which matters on a trip of fewer widths than this.
constexpr double short_trip = 16;
constexpr double cheap_enough = 1.05;  // times the least that the trip can cost

// Where all the ground has come in tiles, the polygons at the trip's ends stand for the rest.
double usual_portal(const SearchRequest& request, const Guide& guide) {
  if (guide.mean_portal > 0) return guide.mean_portal;
  const MeshView& mesh = request.queries.mesh();
  return std::sqrt(
      std::max(mesh.ground_area(request.from.polygon), mesh.ground_area(request.to.polygon)));
}

void copy_way(const Route& from, Route& to) {
  to.found = from.found;
  to.corridor = from.corridor;
  to.links = from.links;
  to.graph_cost = from.graph_cost;
}

}  // namespace

void Search::search(const SearchRequest& request, Route& route, Context& context) {
  features_ = &features_for(request);
  best_way_.found = false;
  heuristic_.begin(request, *features_, Heuristic::Trust::full);
  begin_pass(request, options_.midpoints);
  resume(request, route, context);
}

void Search::resume(const SearchRequest& request, Route& route, Context& context) {
  do {
    if (!pass_.run(request, route)) return;
    keep_if_cheaper(request, context.scratch());
  } while (begin_next_pass(request));
  if (best_way_.found) copy_way(best_way_, route);
}

MeshPoint Search::best_so_far(const SearchRequest& request, Route& route) {
  if (best_way_.found) {
    copy_way(best_way_, route);
  } else {
    pass_.finish(route);
  }
  if (route.found) return request.to;
  MeshPoint end = pass_.trace_foremost(route);
  end.position.y = request.queries.height(end.polygon, end.position);
  return end;
}

const Features& Search::features_for(const SearchRequest& request) {
  if (request.update != nullptr) return *static_cast<const Update*>(request.update)->features;
  const Guide& guide = of_original_.guide();
  if (&request.queries == &guide.terrain.version()) return of_original_;
  return improvised_.emplace(request.queries, &request.costs, guide);
}

// The costs of two graphs cannot be compared, so a pass on fixed stops has no cost to beat.
void Search::begin_pass(const SearchRequest& request, bool on_fixed_stops) {
  give_up_at_ = patience * heuristic_.next_horizon();
  Pass::Rules rules{.stops = Pass::Stops::fixed, .weight = options_.weight, .to_beat = give_up_at_};
  if (!on_fixed_stops) {
    rules.stops = heuristic_.is_varied() ? Pass::Stops::varied : Pass::Stops::plain;
    if (best_way_.found) rules.to_beat = std::min(give_up_at_, best_way_.graph_cost);
    if (heuristic_.is_rough()) {
      rules.weight *= rough_weight;
      rules.slack = rough_slack;
    }
  }
  pass_.begin(request, *features_, heuristic_, rules);
}

// False if none is called for.
bool Search::begin_next_pass(const SearchRequest& request) {
  const double cost = best_way_.found ? best_way_.graph_cost : infinity;
  const bool was_on_fixed_stops = pass_.stops() == Pass::Stops::fixed;

  // A pass that gave up has not shown that there is no way, so a wider one must follow.
  const bool gave_up = give_up_at_ < infinity && give_up_at_ <= cost && !pass_.has_found_a_way();
  if (heuristic_.widen_to(gave_up ? give_up_at_ : cost) || gave_up) {
    begin_pass(request, was_on_fixed_stops);
    return true;
  }
  return !was_on_fixed_stops && cost < infinity && begin_check(request, cost);
}

// A pass on fixed stops, unless the trip is long, or even a cautious heuristic sees little to gain.
bool Search::begin_check(const SearchRequest& request, double cost) {
  const double trip = ground_distance(request.from.position, request.to.position);
  if (!heuristic_.has_features() || trip > short_trip * usual_portal(request, features_->guide())) {
    return false;
  }
  heuristic_.begin(request, *features_, Heuristic::Trust::cautious);
  heuristic_.widen_to(cost);
  if (!heuristic_.is_varied() || cost <= cheap_enough * heuristic_.least_cost()) return false;
  begin_pass(request, true);
  return true;
}

void Search::keep_if_cheaper(const SearchRequest& request, Memory* memory) {
  if (!best_way_.found || options_.midpoints) {
    pass_.finish(best_way_);
    return;
  }
  Route rival(memory);
  pass_.finish(rival);
  const bool are_walks = rival.links.empty() && best_way_.links.empty();
  if (!rival.found || (are_walks && rival.corridor == best_way_.corridor)) return;
  if (taut_cost(request, rival, memory) < taut_cost(request, best_way_, memory)) {
    copy_way(rival, best_way_);
  }
}

}  // namespace navkiln::astar
