// Floods outward from a change, from all sides in turn.
//
// A group is what is known to be connected now. A front is a group's flood over the unchanged
// polygons of one old island. A site is a connected patch of lifted polygons with all that
// bordered it, and sites become one when their groups meet.
//
// An old way between two sites is still there, so only the fronts of one site can have been cut
// apart. Once no site has two fronts on one island, and no group has fronts on two, all that the
// fronts have not reached can keep its number.

#include "island_mending.hpp"

#include <algorithm>
#include <utility>

#include "sort_unique.hpp"
#include "thread_own.hpp"

namespace navkiln::carving {
namespace {

// Numbers polygons in the order in which they are met. It is a sparse set (Briggs and Torczon,
// 1993), so `numbers` may hold anything and is never cleared.
class Numbering {
 public:
  Numbering(std::vector<std::uint32_t>& numbers, std::size_t limit, Memory* memory)
      : numbers_(numbers), polygons_(memory) {
    if (numbers.size() < limit) numbers.resize(limit);
    polygons_.reserve(64);
  }

  // Its number, and whether that is new.
  std::pair<std::uint32_t, bool> add(PolygonId polygon) {
    std::uint32_t& number = numbers_[polygon.value];
    if (number < size() && polygons_[number] == polygon) return {number, false};
    number = size();
    polygons_.push_back(polygon);
    return {number, true};
  }

  [[nodiscard]] std::uint32_t size() const { return polygons_.size(); }
  PolygonId operator[](std::uint32_t number) const { return polygons_[number]; }

 private:
  std::vector<std::uint32_t>& numbers_;
  Array<PolygonId> polygons_;
};

template <class Visit>
void for_each_neighbour(const VersionState& state, PolygonId polygon, const Visit& visit) {
  for (const CornerId edge : state.polygons[polygon].corners) {
    if (state.corners[edge].neighbour.valid()) visit(state.corners[edge].neighbour);
  }
}

class Mender {
 public:
  Mender(VersionState& state, std::vector<std::uint32_t>& numbers, Memory* memory)
      : state_(state),
        memory_(memory),
        polygons_(numbers, state.polygons.size(), memory),
        nodes_(memory),
        fronts_(memory),
        old_islands_(memory) {
    nodes_.reserve(64);
    old_islands_.reserve(8);
  }

  void run(const VersionState& before, const IslandChange& change) {
    for (const PolygonId polygon : change.fresh) reach(polygon);
    group_fresh();
    find_sites(before, change.lifted);
    start_fronts(change.fresh.size());
    for (std::size_t steps = 1; find_rivals(); steps *= 2) {
      for (Front& front : fronts_) {
        if (front.has_rival) advance(front, steps);
      }
    }
    relabel();
  }

 private:
  // A polygon that was reached, in two union-find forests.
  struct Node {
    std::uint32_t group = 0;
    std::uint32_t site = 0;
    IslandId island;  // of a group's root, in the end
  };
  using Forest = std::uint32_t Node::*;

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
    const auto [node, is_new] = polygons_.add(polygon);
    if (is_new) nodes_.push_back({node, node});
    return {node, is_new};
  }

  std::uint32_t root_of(Forest parent, std::uint32_t node) {
    while (nodes_[node].*parent != node) {
      node = nodes_[node].*parent = nodes_[nodes_[node].*parent].*parent;
    }
    return node;
  }

  bool unite(Forest parent, std::uint32_t one, std::uint32_t other) {
    one = root_of(parent, one);
    other = root_of(parent, other);
    nodes_[std::max(one, other)].*parent = std::min(one, other);
    return one != other;
  }

  void connect(std::uint32_t one, std::uint32_t other) {
    if (unite(&Node::group, one, other)) unite(&Node::site, one, other);
  }

  // With their neighbours. An edge between two fresh polygons is taken from the earlier one.
  void group_fresh() {
    for (std::uint32_t node = 0, fresh = nodes_.size(); node < fresh; ++node) {
      for_each_neighbour(state_, polygons_[node], [&](PolygonId next) {
        if (const std::uint32_t other = reach(next).first; other > node) {
          unite(&Node::group, node, other);
        }
      });
    }
    for (Node& node : nodes_) node.site = node.group;
  }

  // A lifted polygon's number now belongs to a gap or a fresh polygon, and neither has an island.
  void find_sites(const VersionState& before, std::span<const PolygonId> lifted) {
    auto& numbers = thread_own<std::vector<std::uint32_t>, struct OfSites>();
    Numbering met(numbers, before.polygons.size(), memory_);
    for (const PolygonId seed : lifted) {
      const auto [first, is_new] = met.add(seed);
      if (!is_new) continue;
      old_islands_.push_back(before.lineages[seed].island);
      std::optional<std::uint32_t> site;
      for (std::uint32_t i = first; i < met.size(); ++i) {
        for_each_neighbour(before, met[i], [&](PolygonId next) {
          if (!state_.lineages[next].island.valid()) {
            met.add(next);
            return;
          }
          const std::uint32_t node = reach(next).first;
          unite(&Node::site, site.value_or(node), node);
          site = node;
        });
      }
    }
  }

  void start_fronts(std::uint32_t first_unchanged) {
    for (std::uint32_t node = first_unchanged; node < nodes_.size(); ++node) {
      const std::uint32_t group = root_of(&Node::group, node);
      const IslandId island = state_.lineages[polygons_[node]].island;
      if (fronts_.empty() || fronts_.back().key() != std::pair(group, island)) {
        fronts_.push_back({group, island, Array<std::uint32_t>(memory_)});
        fronts_.back().queue.reserve(16);
        old_islands_.push_back(island);
      }
      fronts_.back().queue.push_back(node);
    }
  }

  // Drops the fronts that have run out, and makes one of those that have met.
  void gather_fronts() {
    for (Front& front : fronts_) {
      front.group = root_of(&Node::group, front.group);
      front.has_rival = false;
    }
    std::ranges::stable_sort(fronts_, {}, &Front::key);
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

  template <class Key>
  void mark_rivals_by(const Key& key) {
    std::ranges::stable_sort(fronts_, {}, key);
    for (std::size_t i = 1; i < fronts_.size(); ++i) {
      if (key(fronts_[i - 1]) != key(fronts_[i])) continue;
      fronts_[i - 1].has_rival = fronts_[i].has_rival = true;
    }
  }

  bool find_rivals() {
    gather_fronts();
    if (fronts_.size() < 2) return false;
    mark_rivals_by([](const Front& front) { return front.group; });
    mark_rivals_by([&](const Front& front) {
      return std::pair(root_of(&Node::site, front.group), front.island);
    });
    return std::ranges::any_of(fronts_, &Front::has_rival);
  }

  void advance(Front& front, std::size_t steps) {
    for (; steps > 0 && front.done < front.queue.size(); --steps) {
      for_each_neighbour(state_, polygons_[front.queue[front.done++]], [&](PolygonId next) {
        const auto [node, is_new] = reach(next);
        connect(front.group, node);
        if (is_new) front.queue.push_back(node);
      });
    }
  }

  // An old island with no front left has been reached all over, so its number is free.
  void relabel() {
    for (const Front& front : fronts_) nodes_[front.group].island = front.island;
    std::ranges::sort(fronts_, {}, &Front::island);
    sort_unique(old_islands_);
    for (const IslandId island : old_islands_) {
      if (!std::ranges::binary_search(fronts_, island, {}, &Front::island)) {
        state_.islands.give_back(island);
      }
    }

    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      IslandId& island = nodes_[root_of(&Node::group, node)].island;
      if (!island.valid()) island = state_.islands.take(1).first;
      const PolygonId polygon = polygons_[node];
      if (state_.lineages[polygon].island != island) state_.lineages.write(polygon).island = island;
    }
  }

  VersionState& state_;
  Memory* memory_;
  Numbering polygons_;  // of the nodes; the fresh ones come first
  Array<Node> nodes_;
  Array<Front> fronts_;
  Array<IslandId> old_islands_;  // all that the change touches
};

}  // namespace

void IslandChange::forget_interim(const VersionState& before, const VersionState& state) {
  const auto is_missing_from = [](const VersionState& version) {
    return [view = version.view()](PolygonId polygon) {
      return !view.polygons.holds(polygon) || view.is_gap(polygon);
    };
  };
  std::erase_if(lifted, is_missing_from(before));
  std::erase_if(fresh, is_missing_from(state));
  sort_unique(fresh);
}

void mend_islands(const VersionState& before, VersionState& state, const IslandChange& change,
                  Memory* memory) {
  auto& numbers = thread_own<std::vector<std::uint32_t>, struct OfMender>();
  Mender(state, numbers, memory).run(before, change);
}

}  // namespace navkiln::carving
