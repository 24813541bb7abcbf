#include <algorithm>
#include <navkiln/stages/planner.hpp>

#include <navkiln/kit/search/expansion.hpp>
#include <navkiln/kit/search/open_list.hpp>
#include "detour_map.hpp"

namespace navkiln {
namespace {

using namespace detour;

struct Stop {
  PieceId piece;
  Vec3 position;  // as Detour has it
};

class DetourSearcher final : public Searcher {
 public:
  explicit DetourSearcher(const DetourMap& map)
      : map_(map),
        found_(map.layout().placements.size() + spare_nodes),
        left_at_(map.source().polygons.size()) {}

  void search(const SearchRequest& request, Route& route, Context& /*context*/) override {
    const AreaCosts& costs = request.costs;
    if (costs.of_area != costs_) {
      priced_ = map_.priced(costs);
      query_ = query_on(*priced_.mesh, map_.layout());
      costs_ = costs.of_area;
    }
    const Stop from{map_.piece_at(request.from), map_.local(request.from.position)};
    const Stop to{map_.piece_at(request.to), map_.local(request.to.position)};
    way_.assign(1, from.piece);
    request_ = &request;
    Outcome outcome = ask_detour(from, to, route);
    if (outcome == Outcome::out_of_nodes) {
      const std::vector<Stop> stops = stops_between(from, to, costs);
      if (!stops.empty()) ask_in_legs(stops, route);
      outcome = stops.empty() ? Outcome::no_way : Outcome::found;
    }
    route.found = outcome == Outcome::found && !route.over_budget;
    route.graph_cost *= costs.cheapest / map_.scale();
    if (route.found) list_portals(costs.uniform, route.corridor);
  }

 private:
  enum class Outcome : std::uint8_t { found, no_way, out_of_nodes };

  // Extends `way_`, which ends at `from`, if Detour reaches `to`.
  Outcome ask_detour(const Stop& from, const Stop& to, Route& route) {
    if (from.piece == to.piece) {
      const double rate = costs_[static_cast<std::size_t>(map_.area_of(to.piece))];
      route.graph_cost += distance(from.position, to.position) * rate / request_->costs.cheapest;
      return Outcome::found;
    }
    const dtPolyRef goal = map_.reference_of(to.piece);
    if (runs_out_of_budget(from, to, route)) return Outcome::no_way;
    int count = 0;
    const dtStatus status =
        query_->findPath(map_.reference_of(from.piece), goal, narrow(from.position).data(),
                         narrow(to.position).data(), &priced_.filter, found_.data(), &count,
                         static_cast<int>(found_.size()));
    if (!count_expanded(goal, route)) return Outcome::no_way;
    if (count == 0 || found_[count - 1] != goal) {
      return dtStatusDetail(status, DT_OUT_OF_NODES) ? Outcome::out_of_nodes : Outcome::no_way;
    }
    for (int i = 1; i < count; ++i) way_.push_back(map_.piece_of(found_[i]));
    return Outcome::found;
  }

  // Only Detour's sliced search can be stopped, so that one tries first.
  bool runs_out_of_budget(const Stop& from, const Stop& to, Route& route) {
    const std::uint64_t left = request_->budget - route.expanded;
    if (left >= map_.layout().placements.size()) return false;
    query_->initSlicedFindPath(map_.reference_of(from.piece), map_.reference_of(to.piece),
                               narrow(from.position).data(), narrow(to.position).data(),
                               &priced_.filter);
    if (!dtStatusInProgress(query_->updateSlicedFindPath(static_cast<int>(left), nullptr))) {
      return false;
    }
    count_expanded(0, route);
    route.over_budget = true;
    return true;
  }

  // Reads the last search from Detour's nodes, which lie in the order in which it reached them.
  bool count_expanded(dtPolyRef goal, Route& route) const {
    const dtNodePool& pool = *query_->getNodePool();
    for (int i = 1; i <= pool.getNodeCount(); ++i) {
      const dtNode& node = *pool.getNodeAtIdx(i);
      if ((node.flags & DT_NODE_CLOSED) == 0) continue;
      const Vec3 position = map_.world({node.pos[0], node.pos[1], node.pos[2]});
      if (!kit::may_expand(*request_, position, route)) return false;
      if (node.id == goal) route.graph_cost += node.total;
    }
    return true;
  }

  // Detour has 65,535 nodes at most. A way that takes more is halved until it can find each leg.
  void ask_in_legs(std::span<const Stop> stops, Route& route) {
    const std::size_t middle = stops.size() / 2;
    if (route.over_budget) return;
    if (stops.size() <= 2) return way_.push_back(stops.back().piece);
    for (const auto leg : {stops.first(middle + 1), stops.subspan(middle)}) {
      if (ask_detour(leg.front(), leg.back(), route) != Outcome::found) ask_in_legs(leg, route);
    }
  }

  // Where legs may end: Dijkstra's way over the middles of edges. Empty if there is none.
  [[nodiscard]] std::vector<Stop> stops_between(const Stop& from, const Stop& to,
                                                const AreaCosts& costs) const {
    struct Visit {
      double cost = infinity;
      Vec3 entry;
      PieceId before;
      bool done = false;
    };
    const Layout& layout = map_.layout();
    Table<PieceId, Visit> visits(layout.placements.size());
    visits[from.piece] = {0, from.position};
    kit::OpenList open;
    open.push(0, from.piece.value);
    while (!open.empty() && !visits[to.piece].done) {
      const PieceId piece(open.pop());
      Visit& here = visits[piece];
      if (std::exchange(here.done, true)) continue;
      for (std::size_t edge = 0; edge < most_corners; ++edge) {
        const PieceId next = layout.placements[piece].neighbours[edge];
        if (!next.valid() || visits[next].done || !costs.allows(map_.area_of(next))) continue;
        const Vec3 middle =
            lerp(layout.pieces.corner(piece, edge), layout.pieces.corner(piece, edge + 1), 0.5);
        const double cost = here.cost + costs[map_.area_of(piece)] * distance(here.entry, middle);
        if (cost >= visits[next].cost) continue;
        visits[next] = {cost, middle, piece};
        open.push(cost, next.value);
      }
    }
    if (!visits[to.piece].done) return {};
    std::vector<Stop> stops{to};
    for (PieceId piece = visits[to.piece].before; piece.valid(); piece = visits[piece].before) {
      stops.push_back({piece, visits[piece].entry});
    }
    std::reverse(stops.begin(), stops.end());
    return stops;
  }

  // Detour may leave one of our polygons and come back to another piece of it. Polygons are convex,
  // so at uniform cost that loop is dropped.
  void list_portals(bool drop_loops, Corridor& corridor) {
    const NavMesh& mesh = map_.source();
    const Layout& layout = map_.layout();
    for (std::size_t i = 1; i < way_.size(); ++i) {
      const auto& neighbours = layout.placements[way_[i - 1]].neighbours;
      const auto edge =
          std::find(neighbours.begin(), neighbours.end(), way_[i]) - neighbours.begin();
      const Piece& piece = layout.pieces.all()[way_[i - 1]];
      const CornerId portal = piece.ring.at(edge).source;
      if (!portal.valid()) continue;
      left_at_[piece.source] = corridor.size();
      corridor.push_back(portal);
      const PolygonId next = mesh.corners[portal].neighbour;
      const std::size_t earlier = left_at_[next];
      if (drop_loops && earlier < corridor.size() &&
          mesh.corners[mesh.corners[corridor[earlier]].twin].neighbour == next) {
        corridor.resize(earlier);
      }
    }
  }

  const DetourMap& map_;
  const SearchRequest* request_ = nullptr;
  std::vector<double> costs_;
  DetourMap::Priced priced_;
  std::shared_ptr<dtNavMeshQuery> query_;
  std::vector<dtPolyRef> found_;
  std::vector<PieceId> way_;
  Table<PolygonId, std::size_t> left_at_;  // a place in the corridor; stale unless that agrees
};

class PreparedDetour final : public PreparedPlanner {
 public:
  explicit PreparedDetour(const NavMesh& mesh) : map_(mesh) {}

  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<DetourSearcher>(map_);
  }

 private:
  DetourMap map_;
};

// Detour cannot hold a mesh with no polygons, on which nothing is ever searched.
class NothingToSearch final : public PreparedPlanner, public Searcher {
 public:
  [[nodiscard]] std::unique_ptr<Searcher> searcher() const override {
    return std::make_unique<NothingToSearch>();
  }
  void search(const SearchRequest& /*request*/, Route& /*route*/, Context& /*context*/) override {}
};

class DetourPlanner final : public Planner {
 public:
  static PluginInfo describe() {
    return {.name = "detour",
            .summary = "The real Detour's findPath on this mesh, as a baseline",
            .citation = "Mononen, Recast and Detour",
            .capabilities = {Capability::area_costs}};
  }

  std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                           Context& /*context*/) const override {
    const NavMesh& mesh = request.mesh;
    if (mesh.polygons.empty()) return std::make_unique<NothingToSearch>();
    return std::make_unique<PreparedDetour>(mesh);
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::DetourPlanner)
