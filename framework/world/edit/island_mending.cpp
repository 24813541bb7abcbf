#include "island_mending.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace navkiln::carving {
namespace {

// Floods outward from a change, from all sides in turn. A group is what is known to be connected. A
// front is a group's flood over the unchanged polygons of one old island. Once no two fronts share
// a group or an island, all that they have not reached can keep its number.
class Mender {
 public:
  Mender(VersionState& state, Memory* memory)
      : state_(state), memory_(memory), nodes_(memory), node_of_(64, memory), fronts_(memory) {
    nodes_.reserve(64);
  }

  void run(IslandChange& change) {
    for (const PolygonId polygon : change.fresh) reach(polygon);
    for (const PolygonId polygon : change.border) reach(polygon);
    for (std::uint32_t node = 0; node < change.fresh.size(); ++node) {
      for_each_neighbour(node, [&](PolygonId next) { unite(node, reach(next).first); });
    }
    for (std::uint32_t node = change.fresh.size(); node < nodes_.size(); ++node) {
      const IslandId island = state_.lineages[nodes_[node].polygon].island;
      if (fronts_.empty() || fronts_.back().key() != std::pair(group_of(node), island)) {
        fronts_.push_back({group_of(node), island, Array<std::uint32_t>(memory_)});
        change.touched.push_back(island);
      }
      fronts_.back().queue.push_back(node);
    }
    for (std::size_t steps = 1; find_rivals(); steps *= 2) {
      for (Front& front : fronts_) {
        if (front.has_rival) advance(front, steps);
      }
    }
    relabel(change.touched);
  }

 private:
  struct Node {
    PolygonId polygon;
    std::uint32_t parent = 0;
    IslandId island;  // of a group's root, in the end
  };

  struct Front {
    std::uint32_t group = 0;
    IslandId island;
    Array<std::uint32_t> queue;
    std::size_t done = 0;
    bool has_rival = false;

    [[nodiscard]] std::pair<std::uint32_t, IslandId> key() const { return {group, island}; }
  };

  // Its node, and whether that is new.
  std::pair<std::uint32_t, bool> reach(PolygonId polygon) {
    const auto [place, is_new] = node_of_.try_emplace(polygon.value, nodes_.size());
    if (is_new) nodes_.push_back({polygon, place->second});
    return {place->second, is_new};
  }

  template <class Visit>
  void for_each_neighbour(std::uint32_t node, const Visit& visit) const {
    for (const CornerId edge : state_.polygons[nodes_[node].polygon].corners) {
      if (state_.corners[edge].neighbour.valid()) visit(state_.corners[edge].neighbour);
    }
  }

  std::uint32_t group_of(std::uint32_t node) {
    while (nodes_[node].parent != node) {
      node = nodes_[node].parent = nodes_[nodes_[node].parent].parent;
    }
    return node;
  }

  void unite(std::uint32_t one, std::uint32_t other) {
    one = group_of(one);
    other = group_of(other);
    nodes_[std::max(one, other)].parent = std::min(one, other);
  }

  // Drops the fronts that have run out, and makes one of those that have met.
  void gather_fronts() {
    for (Front& front : fronts_) front.group = group_of(front.group);
    std::sort(fronts_.begin(), fronts_.end(),
              [](const Front& a, const Front& b) { return a.key() < b.key(); });
    for (std::size_t kept = 0, i = 1; i < fronts_.size(); ++i) {
      Front& front = fronts_[i];
      if (front.key() != fronts_[kept].key()) {
        kept = i;
        continue;
      }
      Array<std::uint32_t>& queue = fronts_[kept].queue;
      queue.insert(queue.end(), front.queue.begin() + front.done, front.queue.end());
      front.done = front.queue.size();
    }
    std::erase_if(fronts_, [](const Front& front) { return front.done == front.queue.size(); });
  }

  bool find_rivals() {
    gather_fronts();
    if (fronts_.size() < 2) return false;
    std::pmr::unordered_map<std::uint32_t, int> in_group(memory_);
    std::pmr::unordered_map<std::uint32_t, int> on_island(memory_);
    for (const Front& front : fronts_) {
      ++in_group[front.group];
      ++on_island[front.island.value];
    }
    for (Front& front : fronts_) {
      front.has_rival = in_group[front.group] > 1 || on_island[front.island.value] > 1;
    }
    return std::min(in_group.size(), on_island.size()) < fronts_.size();
  }

  void advance(Front& front, std::size_t steps) {
    for (; steps > 0 && front.done < front.queue.size(); --steps) {
      for_each_neighbour(front.queue[front.done++], [&](PolygonId next) {
        const auto [node, is_new] = reach(next);
        unite(front.group, node);
        if (is_new) front.queue.push_back(node);
      });
    }
  }

  // An old island with no front left has been reached all over, so its number is free.
  void relabel(Array<IslandId>& touched) {
    std::sort(touched.begin(), touched.end());
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    for (const Front& front : fronts_) {
      nodes_[front.group].island = front.island;
      touched.erase(std::lower_bound(touched.begin(), touched.end(), front.island));
    }
    for (const IslandId island : touched) state_.islands.give_back(island);

    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      IslandId& island = nodes_[group_of(node)].island;
      if (!island.valid()) island = state_.islands.take(1).first;
      const PolygonId polygon = nodes_[node].polygon;
      if (state_.lineages[polygon].island != island) state_.lineages.write(polygon).island = island;
    }
  }

  VersionState& state_;
  Memory* memory_;
  Array<Node> nodes_;  // the fresh polygons come first
  std::pmr::unordered_map<std::uint32_t, std::uint32_t> node_of_;
  Array<Front> fronts_;
};

// The usual case, which needs no flood: all that is round the change is of the one island that it
// touched, and the fresh polygons connect it. If it is not so, their islands are left in any state.
bool mend_locally(VersionState& state, const IslandChange& change, Memory* memory) {
  constexpr std::size_t most = 64;
  if (change.fresh.empty() || change.touched.empty() || change.fresh.size() > most) return false;
  const IslandId island = change.touched.front();
  if (std::count(change.touched.begin(), change.touched.end(), island) !=
      std::ssize(change.touched)) {
    return false;
  }
  Array<PolygonId> reached(memory);
  reached.reserve(most);
  Array<PolygonId> around(memory);
  around.reserve(most);
  const auto reach = [&](PolygonId polygon) {
    state.lineages.write(polygon).island = island;
    reached.push_back(polygon);
  };
  reach(change.fresh.front());
  for (std::size_t done = 0; done < reached.size();) {
    for (const CornerId edge : state.polygons[reached[done++]].corners) {
      const PolygonId next = state.corners[edge].neighbour;
      if (!next.valid()) continue;
      if (state.lineages[next].island.valid()) {
        around.push_back(next);
      } else {
        reach(next);
      }
    }
  }
  return reached.size() == change.fresh.size() &&
         std::all_of(change.border.begin(), change.border.end(), [&](PolygonId polygon) {
           return state.lineages[polygon].island == island &&
                  std::find(around.begin(), around.end(), polygon) != around.end();
         });
}

}  // namespace

void mend_islands(VersionState& state, IslandChange& change, Memory* memory) {
  if (!mend_locally(state, change, memory)) Mender(state, memory).run(change);
}

}  // namespace navkiln::carving
