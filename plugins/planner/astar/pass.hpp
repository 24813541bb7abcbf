#pragma once

#include <navkiln/kit/search/open_list.hpp>
#include <span>
#include <vector>

#include "heuristic.hpp"
#include "portal_graph.hpp"

namespace navkiln::astar {

// One A* over the stops of portals, which can pause after any node.
class Pass {
 public:
  enum class Stops : std::uint8_t {
    plain,   // a slider on each portal. It takes no link, and looks for no road
    varied,  // those, and the fixed stops of long portals
    fixed,   // those of `dijkstra` alone
  };

  struct Rules {
    Stops stops = Stops::plain;
    double weight = 1;          // of the heuristic
    double slack = 0;           // the share that a way must save, to enter a polygon once more
    double to_beat = infinity;  // it looks for no way that costs as much
  };

  // The heuristic must outlive it, as must the features and what the request refers to.
  void begin(const SearchRequest& request, const Features& features, Heuristic& heuristic,
             const Rules& rules);

  // False if the request's budget ran out first. Another call goes on from there.
  bool run(const SearchRequest& request, Route& route);

  [[nodiscard]] Stops stops() const { return rules_.stops; }

  [[nodiscard]] bool has_found_a_way() const { return graph_.last().valid(); }

  // Sets the route to the best whole way so far, if there is one.
  void finish(Route& route) const { graph_.finish(route); }

  // Sets the route to the way to the expanded stop that has least to go, and returns that.
  MeshPoint trace_foremost(Route& route);

 private:
  struct Exit {
    CornerId edge;
    double width = 0;
    double rate_along = 0;  // the lower of those on its two sides
    Crossing crossing;
    double cost = 0;  // from the start
  };

  void expand(StopId id);
  [[nodiscard]] bool is_needless(CornerId edge) const;
  std::span<Exit> exits_of(const Stop& from);
  std::size_t add_opened_dead_ends(IdRange<CornerId> edges, std::uint32_t shift, CornerId no_return,
                                   std::size_t count);
  [[nodiscard]] Portal portal_of(PolygonId polygon, const Exit& exit);
  [[nodiscard]] bool needs_fixed_stops(const Stop& from, const Exit& exit) const;
  void cross_at_sliders(StopId id, const Stop& from, std::span<Exit> exits);
  void cross_at_fixed_stops(StopId id, const Stop& from, const Exit& exit);
  void take_links(StopId id, const Stop& from);
  [[nodiscard]] bool is_outdone(PolygonId polygon, Vec3 position, double cost);
  [[nodiscard]] bool improves(StopId id, double estimate);
  void relax(StopId parent, StopId id, const Crossing& crossing, double cost);
  void open(StopId parent, StopId id, const Crossing& crossing, double cost);

  const Features* features_ = nullptr;
  Heuristic* heuristic_ = nullptr;
  Rules rules_;
  bool has_new_ground_ = false;
  bool may_turn_back_ = false;
  bool checks_entrances_ = false;
  double widest_dead_end_ = 0;  // one behind a wider portal is entered
  std::uint32_t goal_rank_ = 0;

  PortalGraph graph_;
  kit::OpenList open_;
  std::vector<Exit> exits_;
  StopId next_;  // taken from the open list, but over the budget
  StopId foremost_;
  double least_to_go_ = infinity;
};

}  // namespace navkiln::astar
