#pragma once

#include <navkiln/stages/planner.hpp>
#include <vector>

#include <navkiln/kit/geometry/segments.hpp>
#include "link_bounds.hpp"

namespace navkiln::astar {

using StopId = Id<struct StopTag>;

// A search node: the start, a point on a portal just crossed, or the far end of a link.
struct Stop {
  Vec3 position;
  double cost = infinity;      // of the best way known from the start
  double estimate = infinity;  // of that way and the rest, for a search that has a heuristic
  StopId parent;
  PolygonId polygon;  // that it leads into
  CornerId portal;
  PassageId passage;
  bool expanded = false;
};

// The graph that `astar` and `dijkstra` search. It is made as a search reaches it, from whichever
// version of the mesh that search is on, so there is nothing to bring up to date after an edit.
//
// At uniform cost and with no link, a portal has one stop, in its middle. Otherwise a way may head
// anywhere, and the portals that are long for the trip have more, as do those where the cost
// changes.
class PortalGraph {
 public:
  static constexpr StopId start{0};

  // Forgets the last search. `request` must outlive this one, which takes links only if `links` has
  // any.
  void begin(const SearchRequest& request, const OpenLinks& links);

  [[nodiscard]] const MeshView& mesh() const { return mesh_; }
  Stop& operator[](StopId id) { return stops_[id]; }

  [[nodiscard]] double rate_in(PolygonId polygon) const {
    return request_->costs[mesh_.polygons[polygon].area];
  }

  // Whether to go on from a stop through an edge of its polygon, in which length costs `rate`.
  // Turning back through the same portal pays only after a stretch on cheaper ground.
  [[nodiscard]] bool may_leave(const Stop& from, const Corner& edge, double rate) const {
    if (!edge.neighbour.valid()) return false;
    const double rate_behind = rate_in(edge.neighbour);
    return rate_behind < infinity && (edge.twin != from.portal || rate < rate_behind);
  }

  // These three add stops, which ends all references to others.
  IdRange<StopId> stops_on(CornerId portal) {
    IdRange<StopId>& stops = of_portal_[portal];
    if (!stops.empty()) return stops;
    const StopId middle = stops_.next_id();
    Stop& stop = stops_.emplace_back();
    stop.position = kit::middle_of(mesh_, portal);
    stop.polygon = mesh_.corners[portal].neighbour;
    stop.portal = portal;
    if (one_stop_each_) return stops = {middle, middle + 1};
    add_stops_beside(stop);
    return stops = {middle, stops_.next_id()};
  }
  StopId stop_after(PassageId passage);
  // Gives a portal a new single stop. The ways that lead through its old one stay as they are.
  StopId renew_stop_on(CornerId portal);

  // Calls `visit(stop, cost)` for each link that may be taken from a stop's polygon.
  template <class Visit>
  void for_each_link(const Stop& from, Visit visit) {
    if (!takes_links_ || !mesh_.passages_from.holds(from.polygon)) return;
    for (const PassageId id : mesh_.passages_from[from.polygon]) {
      const Passage& passage = mesh_.passages[id];
      if (!may_take(passage, mesh_, request_->costs)) continue;
      const double walk = ground_distance(from.position, passage.from.position);
      visit(stop_after(id), rate_in(from.polygon) * walk + request_->costs.of(passage));
    }
  }

  // Notes the whole way through a stop, if that is in the goal's polygon and the best so far.
  void try_to_arrive(StopId id) {
    const Stop& stop = stops_[id];
    if (stop.polygon != request_->to.polygon) return;
    const double cost =
        stop.cost + rate_in(stop.polygon) * ground_distance(stop.position, request_->to.position);
    if (cost >= best_cost_) return;
    best_cost_ = cost;
    last_ = id;
  }
  [[nodiscard]] double best_cost() const { return best_cost_; }

  // Sets the route to the best whole way, if there is one and the budget has held.
  void finish(Route& route) const;

 private:
  void add_stops_beside(Stop middle);
  void add_stops_between(Stop stop, Vec3 a, Vec3 b, int depth);
  [[nodiscard]] bool is_long(Vec3 a, Vec3 b) const;

  const SearchRequest* request_ = nullptr;
  MeshView mesh_;
  Table<StopId, Stop> stops_;
  Table<CornerId, IdRange<StopId>> of_portal_;  // empty until the search gets there
  Table<PassageId, StopId> of_passage_;
  bool takes_links_ = false;
  bool one_stop_each_ = true;
  double shortcut_trip_ = infinity;  // the least cost of a way through a shortcut, as a length
  double best_cost_ = infinity;
  StopId last_;
};

}  // namespace navkiln::astar
