// The next hub is the pivot that most of the uncovered ways pass, judged from a sample of them
// (Delling, Goldberg, Pajor and Werneck, 2014).

#include <algorithm>
#include <queue>
#include <random>

#include "labels.hpp"

namespace navkiln::hub_labels {
namespace {

constexpr std::size_t steps_per_pivot = 14;  // in a sample; more takes longer, and gains little

// Trees of ways, from which those through each new hub are struck out.
class Sample {
 public:
  explicit Sample(std::size_t pivots) : ways_through_(pivots), last_node_(pivots) {}

  void add(const Tree& tree) {
    const NodeId root = nodes_.next_id();
    for (const Step& step : tree) {
      const NodeId id = nodes_.add({.pivot = step.pivot, .same_pivot = last_node_[step.pivot]});
      last_node_[step.pivot] = id;
      if (!step.next.valid()) continue;
      nodes_[id].parent = root + step.next.value;
      nodes_[id].sibling = std::exchange(nodes_[nodes_[id].parent].child, id);
    }
    for (NodeId id = nodes_.next_id(); id != root;) {
      const Node& node = nodes_[NodeId(--id.value)];
      if (!node.parent.valid()) continue;
      ways_through_[node.pivot] += node.ways;
      nodes_[node.parent].ways += node.ways;
    }
    ways_ += tree.size();
  }

  void strike_out(PivotId hub) {
    for (NodeId id = last_node_[hub]; id.valid(); id = nodes_[id].same_pivot) {
      const std::uint32_t ways = nodes_[id].ways;
      if (ways == 0) continue;
      ways_ -= ways;
      for (NodeId above = nodes_[id].parent; above.valid(); above = nodes_[above].parent) {
        lower(nodes_[above], ways);
      }
      clear_from(id);
    }
  }

  [[nodiscard]] std::size_t ways() const { return ways_; }
  [[nodiscard]] std::uint64_t ways_through(PivotId pivot) const { return ways_through_[pivot]; }

 private:
  using NodeId = Id<struct NodeTag>;

  struct Node {
    PivotId pivot;
    NodeId same_pivot;  // in an earlier tree
    NodeId parent;
    NodeId child;
    NodeId sibling;
    std::uint32_t ways = 1;  // that end here or go on from here
  };

  // A root is on all the ways of its tree only because it was drawn, so those do not count for it.
  void lower(Node& node, std::uint32_t ways) {
    node.ways -= ways;
    if (node.parent.valid()) ways_through_[node.pivot] -= ways;
  }

  void clear_from(NodeId first) {
    stack_.assign(1, first);
    while (!stack_.empty()) {
      Node& node = nodes_[stack_.back()];
      stack_.pop_back();
      lower(node, node.ways);
      for (NodeId child = node.child; child.valid(); child = nodes_[child].sibling) {
        if (nodes_[child].ways > 0) stack_.push_back(child);
      }
    }
  }

  Table<NodeId, Node> nodes_;
  Table<PivotId, std::uint64_t> ways_through_;
  Table<PivotId, NodeId> last_node_;
  std::vector<NodeId> stack_;
  std::size_t ways_ = 0;
};

// The standard fixes this generator's numbers, but not what `std::shuffle` does with them.
Sample draw_sample(Labels& labels, std::vector<PivotId>& roots, std::size_t pivots) {
  std::minstd_rand random(roots.size());
  Sample sample(pivots);
  for (std::size_t i = 0; i < roots.size() && sample.ways() < steps_per_pivot * pivots; ++i) {
    std::swap(roots[i], roots[i + random() % (roots.size() - i)]);
    sample.add(labels.uncovered_from(roots[i]));
  }
  return sample;
}

}  // namespace

// Each round draws a new sample, and adds hubs until they cover two thirds of it.
void add_all_hubs(Labels& labels, std::size_t pivots, MemoryBudget& budget) {
  std::vector<PivotId> waiting;
  waiting.reserve(pivots);
  for (std::size_t i = 0; i < pivots; ++i) waiting.emplace_back(i);
  while (!waiting.empty()) {
    Sample sample = draw_sample(labels, waiting, pivots);
    std::priority_queue<std::pair<std::uint64_t, PivotId>> best;
    for (const PivotId pivot : waiting) best.emplace(sample.ways_through(pivot), pivot);
    for (const std::size_t stale = sample.ways() / 3; !best.empty() && sample.ways() > stale;) {
      const auto [ways, pivot] = best.top();
      best.pop();
      if (sample.ways_through(pivot) < ways) {
        best.emplace(sample.ways_through(pivot), pivot);
        continue;
      }
      labels.add_hub(pivot, budget);
      sample.strike_out(pivot);
    }
    for (waiting.clear(); !best.empty(); best.pop()) waiting.push_back(best.top().second);
  }
}

}  // namespace navkiln::hub_labels
