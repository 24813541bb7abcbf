#pragma once

#include <navkiln/kit/search/open_list.hpp>
#include <unordered_map>
#include <vector>

#include "gate_graph.hpp"

namespace navkiln::streaming {

// Finds the gates that one can get to from an end, or come from. Those nearest to a point go first.
class GateFlood {
 public:
  GateFlood(GateGraph& graph, std::span<const Approach> seeds, Vec3 focus, bool backwards);

  [[nodiscard]] bool has_run_out() const { return open_.empty(); }
  [[nodiscard]] bool has(GateId gate) const;
  [[nodiscard]] bool has_any(std::span<const Approach> approaches) const;

  // Goes through one more gate. Returns whether it has come to one that `other` has.
  bool advance(const GateFlood* other);

  // The tiles in which it has a gate.
  [[nodiscard]] TileSet tiles() const;

 private:
  void add(GateId gate, const Ways& ways);

  GateGraph& graph_;
  Vec3 focus_;
  bool backwards_;
  std::unordered_map<std::uint32_t, std::vector<bool>> marks_;  // by tile
  std::vector<GateId> waiting_;
  std::vector<std::uint32_t> free_;  // places in `waiting_`
  kit::OpenList open_;
  Charge charge_;
};

// Where one can get to from a start. It finds out only what it is asked: a flood from the goal
// takes turns with that from the start, so the smaller side decides if there is no way.
class Reachable {
 public:
  // It will be asked about places near `focus`. The graph and the start must outlive it.
  Reachable(GateGraph& graph, const End& start, Vec3 focus);

  [[nodiscard]] const std::vector<Approach>& departures() const { return departures_; }

  // `arrivals` are the goal's approaches, with the start as their other end.
  [[nodiscard]] bool includes(std::span<const Approach> arrivals);

  // The point of it that is closest to `target`, as an answer gives it. It floods all of it.
  [[nodiscard]] MeshPoint closest_to(Vec3 target);

 private:
  [[nodiscard]] MeshPoint closest_in(TileId tile, Vec3 target);

  GateGraph& graph_;
  const End& start_;
  std::vector<Approach> departures_;
  GateFlood flood_;
};

}  // namespace navkiln::streaming
