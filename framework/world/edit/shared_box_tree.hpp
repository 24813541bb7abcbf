#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <navkiln/geometry.hpp>
#include <utility>

namespace navkiln::carving {

// A bounding volume hierarchy whose copies share their nodes, under the rule of `SharedMap`. It is
// a treap (Seidel and Aragon, 1996) in the Morton order of the boxes, so it stays balanced in
// whatever order they come and go.
template <class Value>
class SharedBoxTree {
 public:
  // Boxes are sorted by the ground cells of that size in which they start.
  explicit SharedBoxTree(double cell) : cell_(cell > 0 ? cell : 1) {}

  // Round all its boxes.
  [[nodiscard]] Bounds bounds() const { return root_ ? root_->all : Bounds(); }

  // No two boxes have the same `id`.
  void insert(const Bounds& box, std::uint64_t id, std::shared_ptr<const Value> value) {
    insert_below(root_, std::make_shared<Node>(Node{key_of(box, id), box, std::move(value), box}));
  }

  // Takes what `insert` took.
  void erase(const Bounds& box, std::uint64_t id) { erase_below(root_, key_of(box, id)); }

  // Calls `visit(value)` for each box that touches `region`.
  template <class Visit>
  void for_each_touching(const Bounds& region, const Visit& visit) const {
    visit_below(root_.get(), region, visit);
  }

 private:
  using Key = std::pair<std::uint64_t, std::uint64_t>;  // the Morton code, and the id

  struct Node;
  using Branch = std::shared_ptr<Node>;
  struct Node {
    Key key;
    Bounds box;
    std::shared_ptr<const Value> value;
    Bounds all;  // round its own box and all below it
    std::array<Branch, 2> children;

    // Scrambles the id, which mostly counts up.
    [[nodiscard]] std::uint64_t priority() const {
      constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
      const std::uint64_t product = key.second * golden_ratio;
      return (product ^ (product >> 32)) * golden_ratio;
    }

    void refit() {
      all = box;
      for (const Branch& child : children) {
        if (child) all.add(child->all);
      }
    }
  };

  [[nodiscard]] Key key_of(const Bounds& box, std::uint64_t id) const {
    const auto cell_of = [&](double at) {
      return static_cast<std::uint64_t>(std::clamp(at / cell_ + 0x1p31, 0.0, 0x1p32 - 1));
    };
    return {spread(cell_of(box.low.x)) | spread(cell_of(box.low.z)) << 1, id};
  }

  // Moves each of 32 bits to twice its place.
  static std::uint64_t spread(std::uint64_t bits) {
    for (int shift = 16; shift > 0; shift /= 2) {
      bits = (bits | bits << shift) & UINT64_MAX / ((std::uint64_t{1} << shift) + 1);
    }
    return bits;
  }

  static Node& own(Branch& node) {
    if (node.use_count() != 1) node = std::make_shared<Node>(*node);
    return *node;
  }

  static void insert_below(Branch& node, Branch fresh) {
    if (!node) {
      node = std::move(fresh);
      return;
    }
    const std::size_t side = own(node).key < fresh->key ? 1 : 0;
    insert_below(node->children[side], std::move(fresh));
    if (node->children[side]->priority() > node->priority()) {
      Branch risen = std::move(node->children[side]);
      node->children[side] = std::move(risen->children[1 - side]);
      node->refit();
      risen->children[1 - side] = std::move(node);
      node = std::move(risen);
    }
    node->refit();
  }

  static void erase_below(Branch& node, const Key& key) {
    if (node->key == key) {
      node = joined(node->children);
      return;
    }
    Node& own_node = own(node);
    erase_below(own_node.children[own_node.key < key ? 1 : 0], key);
    own_node.refit();
  }

  // All the keys of the first are lower than those of the second.
  static Branch joined(std::array<Branch, 2> trees) {
    if (!trees[0] || !trees[1]) return trees[0] ? trees[0] : trees[1];
    const std::size_t top = trees[1]->priority() > trees[0]->priority() ? 1 : 0;
    Branch root = std::make_shared<Node>(*trees[top]);
    trees[top] = root->children[1 - top];
    root->children[1 - top] = joined(std::move(trees));
    root->refit();
    return root;
  }

  template <class Visit>
  static void visit_below(const Node* node, const Bounds& region, const Visit& visit) {
    if (node == nullptr || !node->all.touches(region)) return;
    if (node->box.touches(region)) visit(*node->value);
    for (const Branch& child : node->children) visit_below(child.get(), region, visit);
  }

  double cell_;
  Branch root_;
};

}  // namespace navkiln::carving
