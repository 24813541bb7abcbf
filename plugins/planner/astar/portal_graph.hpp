#pragma once

#include <navkiln/stages/planner.hpp>
#include <vector>

#include <navkiln/kit/geometry/segments.hpp>
#include <navkiln/kit/search/link_rates.hpp>
#include <navkiln/kit/search/zeroed_table.hpp>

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

// Which stops a search has. With none of these, a portal has one, and no link is taken.
struct StopRules {
  bool takes_links = false;
  bool splits_long_portals = false;
  bool splits_where_cost_changes = false;
  bool has_teleporters = false;  // links that cost less than the straight line
  bool has_fixed_stops = true;   // or else only sliders

  // All that the request's costs and links call for.
  static StopRules of(const SearchRequest& request, const kit::LinkRates& links);
};

// The graph that `astar` and `dijkstra` search. It is made as a search reaches it, from whichever
// version of the mesh that search is on.
//
// At uniform cost and with no link, a portal has one stop, in its middle. Otherwise a way may head
// anywhere, and the portals that are long for the trip have more, as do those where the cost
// changes.
class PortalGraph {
 public:
  static constexpr StopId start{0};

  // Forgets the last search. What `request` refers to must outlive this one, which looks only for
  // ways that cost less than `to_beat`.
  void begin(const SearchRequest& request, const StopRules& rules, double to_beat = infinity);

  [[nodiscard]] const MeshView& mesh() const { return mesh_; }
  Stop& operator[](StopId id) { return stops_[id]; }

  [[nodiscard]] double rate_in(PolygonId polygon) const {
    return (*costs_)[mesh_.polygons[polygon].area];
  }

  // Whether to go on from a stop through an edge of its polygon, in which length costs `rate`.
  // Turning back through the same portal pays only after a stretch on cheaper ground.
  [[nodiscard]] bool may_leave(const Stop& from, const Corner& edge, double rate) const {
    if (!edge.neighbour.valid()) return false;
    const double rate_behind = rate_in(edge.neighbour);
    return rate_behind < infinity && (edge.twin != from.portal || rate < rate_behind);
  }

  // These four add stops, which ends all references to others.
  IdRange<StopId> stops_on(CornerId portal) {
    IdRange<StopId>& stops = fixed_on_[portal.value];
    if (stops.last == start) stops = add_stops_on(portal);
    return stops;
  }
  StopId stop_after(PassageId passage);

  // A portal's stop that has no fixed place, beside any others.
  StopId slider_on(CornerId portal) {
    const StopId slider = slider_on_[portal.value];
    return slider == start ? renew_slider_on(portal) : slider;
  }
  // The ways that lead through the old one stay as they are.
  StopId renew_slider_on(CornerId portal) {
    return slider_on_[portal.value] =
               stops_.add({.polygon = mesh_.corners[portal].neighbour, .portal = portal});
  }

  // The stop from which a polygon was last expanded, or else `start`.
  [[nodiscard]] StopId entrance_of(PolygonId polygon) const { return entrance_of_[polygon.value]; }
  void note_entrance(StopId id) {
    entrance_of_[stops_[id].polygon.value] = id;
    has_entrances_ = true;
  }

  // No segment that is shorter is long.
  [[nodiscard]] double shortest_long() const { return shortest_long_; }

  // Whether what a way loses by keeping to one point of a segment could matter to the trip.
  [[nodiscard]] bool is_long(Vec3 a, Vec3 b) const {
    return ground_distance_squared(a, b) > shortest_long_ * shortest_long_ &&
           is_long_where_it_lies(a, b);
  }

  // Calls `visit(stop, cost)` for each link that may be taken from a stop's polygon.
  template <class Visit>
  void for_each_link(const Stop& from, Visit visit) {
    if (!rules_.takes_links || !mesh_.passages_from.holds(from.polygon)) return;
    for (const PassageId id : mesh_.passages_from[from.polygon]) {
      const Passage& passage = mesh_.passages[id];
      if (!costs_->allows(passage.area) || rate_in(passage.to.polygon) == infinity) continue;
      const double walk = ground_distance(from.position, passage.from.position);
      visit(stop_after(id), rate_in(from.polygon) * walk + costs_->of(passage));
    }
  }

  // Notes the whole way through a stop, if that is in the goal's polygon and the best so far.
  void try_to_arrive(StopId id) {
    const Stop& stop = stops_[id];
    if (stop.polygon != to_.polygon) return;
    const double cost =
        stop.cost + rate_in(stop.polygon) * ground_distance(stop.position, to_.position);
    if (cost >= best_cost_) return;
    best_cost_ = cost;
    last_ = id;
  }
  [[nodiscard]] double best_cost() const { return best_cost_; }

  // The last stop of that way, if there is one.
  [[nodiscard]] StopId last() const { return last_; }

  // Sets the route's corridor and links to the way to a stop.
  void trace_back(StopId last, Route& route) const;

  // Sets the route to the best whole way, if there is one.
  void finish(Route& route) const;

 private:
  void forget_stops();
  IdRange<StopId> add_stops_on(CornerId portal);
  void add_stops_between(Stop stop, Vec3 a, Vec3 b, int depth);
  [[nodiscard]] bool is_long_where_it_lies(Vec3 a, Vec3 b) const;

  MeshView mesh_;
  const AreaCosts* costs_ = nullptr;
  MeshPoint from_;
  MeshPoint to_;
  StopRules rules_;
  double shortest_long_ = 0;
  Table<StopId, Stop> stops_;

  // By corner, passage and polygon. They hold `start` until the search gets there.
  kit::ZeroedTable<IdRange<StopId>> fixed_on_;
  kit::ZeroedTable<StopId> slider_on_;
  kit::ZeroedTable<StopId> after_;
  kit::ZeroedTable<StopId> entrance_of_;
  bool has_entrances_ = false;

  double best_cost_ = infinity;
  StopId last_;
};

}  // namespace navkiln::astar
