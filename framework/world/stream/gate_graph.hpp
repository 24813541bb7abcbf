#pragma once

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <vector>

#include "streamed_query.hpp"

namespace navkiln::streaming {

struct GateId {
  TileId tile;
  std::uint32_t index = 0;
};

// A tile's ways, under a query's costs.
struct Ways {
  std::shared_ptr<const TileWays> table;
  double scale = 1;

  [[nodiscard]] std::uint32_t size() const {
    return static_cast<std::uint32_t>(table->gates.size());
  }
  [[nodiscard]] double cost(std::size_t one, std::size_t other) const {
    return scale * table->cost(one, other);
  }
};

// How an end of a query is joined to the gates of one tile.
struct Approach {
  TileId tile;
  std::vector<double> costs;  // by gate
  double direct = infinity;   // to the query's other end, without leaving the tile
};

// The coarse graph, as one query sees it. A tile has the ways that the file stores, unless edits or
// costs have changed them. Then they are measured again, and cached.
class GateGraph {
 public:
  explicit GateGraph(const StreamedQuery& query);

  [[nodiscard]] const StreamedQuery& query() const { return query_; }

  // No way costs less for a unit of ground distance.
  [[nodiscard]] double least_rate() const { return least_rate_; }

  [[nodiscard]] Ways ways_of(TileId tile);
  [[nodiscard]] Vec3 position_of(TileId tile, const Gate& gate) const {
    return corner_of(query_.directory()[tile].key, query_.directory().grid()) +
           Vec3{gate.x, gate.y, gate.z};
  }

  // One for each side of `end`.
  [[nodiscard]] std::vector<Approach> approaches(const End& end, const End* other = nullptr);

  // Calls `visit(entry, its tile's ways, cost)` for each gate that a way through this one comes to
  // or, `backwards`, comes from.
  template <class Visit>
  void for_each_entry(GateId exit, bool backwards, const Visit& visit) {
    const Ways here = ways_of(exit.tile);
    const Gate& gate = here.table->gates[exit.index];
    if (exit.index >= here.table->portal_gates()) return follow_link(exit, here, backwards, visit);
    const Ways next = ways_of(gate.next_tile);
    const std::vector<Gate>& gates = next.table->gates;
    const auto beyond = gates.begin() + static_cast<std::ptrdiff_t>(next.table->portal_gates());
    auto entry = std::ranges::lower_bound(gates.begin(), beyond, gate.portal, {}, &Gate::portal);
    for (; entry != beyond && entry->portal == gate.portal; ++entry) {
      if (entry->last < gate.first || gate.last < entry->first) continue;
      const double step =
          ground_distance(position_of(exit.tile, gate), position_of(gate.next_tile, *entry));
      visit(GateId{gate.next_tile, static_cast<std::uint32_t>(entry - gates.begin())}, next,
            costs_.cheapest * step);
    }
  }

 private:
  struct Known {
    std::weak_ptr<const TileWays> table;  // the cache decides how long it stays
    double scale = 1;
  };

  template <class Visit>
  void follow_link(GateId exit, const Ways& here, bool backwards, const Visit& visit) {
    const LinkGate& link = here.table->links[exit.index - here.table->portal_gates()];
    if ((backwards ? link.arrives : link.leaves) == 0 || !costs_.allows(link.area)) return;
    const TileId tile = here.table->gates[exit.index].next_tile;
    const Ways next = ways_of(tile);
    for (auto entry = static_cast<std::uint32_t>(next.table->portal_gates()); entry < next.size();
         ++entry) {
      const LinkGate& other = next.table->links[entry - next.table->portal_gates()];
      if (other.name != link.name || (tile == exit.tile && entry == exit.index)) continue;
      visit(GateId{tile, entry}, next, link.length * costs_[link.area]);
    }
  }

  [[nodiscard]] Ways fetch(TileId tile) const;
  [[nodiscard]] std::optional<double> scale_of(const TileWays& stored) const;
  [[nodiscard]] TileWays measure(TileId tile, const TileWays& stored,
                                 std::span<const Vec3> link_ends) const;

  const StreamedQuery& query_;
  AreaCosts costs_;  // of all the area types, whether or not any tile has them
  double least_rate_;
  std::unordered_map<std::uint32_t, Known> known_;  // by tile
  Charge charge_;
};

// Keeps a charge at or a little above what a growing table takes.
void keep_up(Charge& charge, std::size_t bytes, const TileCache& cache);

}  // namespace navkiln::streaming
