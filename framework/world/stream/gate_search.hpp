#pragma once

#include <deque>
#include <navkiln/kit/search/open_list.hpp>
#include <unordered_map>
#include <vector>

#include "gate_graph.hpp"

namespace navkiln::streaming {

struct Destination {
  Vec3 position;
  std::vector<Approach> arrivals;
};

// A gate by which a route leaves a tile.
struct Step {
  TileId tile;
  MeshPoint gate;               // with Y up, and its polygon in the whole mesh
  std::optional<Vec3> far_end;  // of a link
};

struct CoarseRoute {
  std::vector<Step> steps;
  std::size_t destination = 0;
  double cost = infinity;  // it stays so if there is no route
};

// A* over the gates by which ways leave their tiles (Botea, Müller and Schaeffer, Near Optimal
// Hierarchical Path-Finding, 2004). It can stop after any node, and go on later.
class GateSearch {
 public:
  // The graph must outlive it.
  GateSearch(GateGraph& graph, std::span<const Approach> departures,
             std::vector<Destination> destinations);

  [[nodiscard]] bool has_finished() const {
    return open_.empty() || open_.lowest_key() >= best_.cost;
  }

  // Expands a node, unless it finds the next one already done. Gives where the node lies.
  std::optional<Vec3> advance();

  // Once it has finished.
  [[nodiscard]] CoarseRoute route();

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Node {
    float cost = std::numeric_limits<float>::infinity();  // negated once it is expanded
    std::uint32_t parent = none;
  };
  struct Arrival {
    double cost = infinity;
    std::size_t destination = 0;
    std::uint32_t parent = none;
  };

  [[nodiscard]] std::uint32_t first_node_of(TileId tile, const Ways& ways);
  [[nodiscard]] GateId gate_of(std::uint32_t node) const;
  [[nodiscard]] double estimate(Vec3 place) const;
  template <class CostTo>
  void reach_gates(TileId tile, const Ways& ways, std::uint32_t parent, const CostTo& cost_to);
  void enter(GateId entry, const Ways& ways, std::uint32_t parent, double cost);

  GateGraph& graph_;
  std::vector<Destination> destinations_;
  std::unordered_multimap<std::uint32_t, std::pair<std::size_t, const Approach*>> arrivals_;
  std::unordered_map<std::uint32_t, std::uint32_t> first_nodes_;  // by tile
  std::vector<std::pair<std::uint32_t, TileId>> tiles_;           // by first node
  std::deque<Node> nodes_;
  kit::OpenList open_;
  std::size_t open_count_ = 0;
  Arrival best_;
  Charge charge_;
};

}  // namespace navkiln::streaming
