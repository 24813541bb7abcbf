#pragma once

#include <navkiln/kit/geometry/ear_clipping.hpp>

namespace navkiln::ear_clipping {

// A bounding volume hierarchy over the nodes of rings, each with the edge that leaves it. It is a
// full binary tree: branch 1 is the root, and the halves of branch `n` are `2n` and `2n + 1`.
class EdgeTree {
 public:
  using Node = kit::RingNodeId;
  static constexpr std::uint32_t root = 1;

  EdgeTree(const kit::LinkedRing& ring, Memory* memory);

  // Takes in a new node, which is at the place of `original`.
  void add_copy(Node copy, Node original) { add(copy, entries_[original].leaf); }

  [[nodiscard]] bool is_leaf(std::uint32_t branch) const { return 2 * branch >= branches_.size(); }

  // No node of the branch is nearer.
  [[nodiscard]] double distance_squared(std::uint32_t branch, Vec3 point) const;

  template <class Visit>
  void for_each_in(std::uint32_t leaf, const Visit& visit) const {
    for (Node node = branches_[leaf].first; node.valid(); node = entries_[node].next) visit(node);
  }

  // Whether `test` holds for any node. Those whose edges are far from `box` may be left out.
  template <class Test>
  [[nodiscard]] bool any_near(const Bounds& box, const Test& test,
                              std::uint32_t branch = root) const {
    if (!branches_[branch].box.touches(box)) return false;
    if (!is_leaf(branch)) {
      return any_near(box, test, 2 * branch) || any_near(box, test, 2 * branch + 1);
    }
    Node node = branches_[branch].first;
    while (node.valid() && !test(node)) node = entries_[node].next;
    return node.valid();
  }

 private:
  struct Branch {
    Bounds box;
    Node first;  // of a leaf's list
  };

  struct Entry {
    std::uint32_t leaf = 0;
    Node next;
  };

  void build(std::uint32_t branch, std::span<Node> nodes);
  void add(Node node, std::uint32_t leaf);

  const kit::LinkedRing& ring_;
  Array<Branch> branches_;
  Table<Node, Entry> entries_;
};

// The box of a segment, at all heights.
inline Bounds column_round(Vec3 a, Vec3 b) {
  return {{std::min(a.x, b.x), -infinity, std::min(a.z, b.z)},
          {std::max(a.x, b.x), infinity, std::max(a.z, b.z)}};
}

}  // namespace navkiln::ear_clipping
