#pragma once

#include <algorithm>
#include <cstdint>
#include <navkiln/geometry.hpp>
#include <span>
#include <utility>
#include <vector>

namespace navkiln {

// A bounding volume hierarchy over boxes that never move. A box is known by its index. Every node
// halves its boxes, so searches recurse no deeper than 32.
class BoxTree {
 public:
  explicit BoxTree(std::span<const Bounds> boxes);

  // Round all its boxes.
  [[nodiscard]] Bounds bounds() const { return nodes_.empty() ? Bounds() : nodes_[0].box; }

  // Calls `visit(index)` for each box that touches `region`.
  template <class Visit>
  void for_each_touching(const Bounds& region, Visit visit) const {
    for_each_box_touching(region, [&](std::uint32_t index, const Bounds&) { visit(index); });
  }

  // The same, as `visit(index, box)`.
  template <class Visit>
  void for_each_box_touching(const Bounds& region, Visit visit) const {
    for_each_accepted([&](const Bounds& box) { return box.touches(region); }, visit);
  }

  // The same for each box that `accepts(box)`. That must hold for any box round one.
  template <class Accepts, class Visit>
  void for_each_accepted(Accepts accepts, Visit visit) const {
    if (!nodes_.empty() && accepts(nodes_[0].box)) descend(nodes_[0], accepts, visit);
  }

  // As `for_each_touching`, but the branch nearer to `point` comes first, and boxes farther than
  // the root of `reach_squared` are left out. `visit` may lower that variable as it finds things.
  template <class Visit>
  void for_each_nearest_first(const Bounds& region, Vec3 point, const double& reach_squared,
                              Visit visit) const {
    if (nodes_.empty() || !nodes_[0].box.touches(region)) return;
    descend_nearest(nodes_[0], region, point, reach_squared, visit);
  }

  // Calls `visit(lower_index, higher_index)` once for each two boxes that touch.
  template <class Visit>
  void for_each_touching_pair(Visit visit) const {
    for (const Node& node : nodes_) {
      if (!node.leaf) descend_both(nodes_[node.index], nodes_[node.index + 1], visit);
    }
  }

 private:
  struct Node {
    Bounds box;
    std::uint32_t index = 0;  // of a leaf's box, or else of the first of two child nodes
    bool leaf = false;
  };
  struct Item;

  void build(std::uint32_t node, std::span<Item> items, std::span<const Bounds> boxes);

  static double distance_squared(const Bounds& box, Vec3 point) {
    const Vec3 gap{std::max(std::max(box.low.x - point.x, point.x - box.high.x), 0.0),
                   std::max(std::max(box.low.y - point.y, point.y - box.high.y), 0.0),
                   std::max(std::max(box.low.z - point.z, point.z - box.high.z), 0.0)};
    return dot(gap, gap);
  }

  template <class Accepts, class Visit>
  void descend(const Node& node, Accepts& accepts, Visit& visit) const {
    if (node.leaf) {
      visit(node.index, node.box);
      return;
    }
    for (const Node& child : std::span(&nodes_[node.index], 2)) {
      if (accepts(child.box)) descend(child, accepts, visit);
    }
  }

  template <class Visit>
  void descend_both(const Node& one, const Node& other, Visit& visit) const {
    if (!one.box.touches(other.box)) return;
    if (one.leaf && other.leaf) {
      visit(std::min(one.index, other.index), std::max(one.index, other.index));
    } else if (one.leaf) {
      descend_both(other, one, visit);
    } else {
      descend_both(other, nodes_[one.index], visit);
      descend_both(other, nodes_[one.index + 1], visit);
    }
  }

  template <class Visit>
  void descend_nearest(const Node& node, const Bounds& region, Vec3 point,
                       const double& reach_squared, Visit& visit) const {
    if (node.leaf) {
      visit(node.index);
      return;
    }
    const Node* first = &nodes_[node.index];
    std::pair nearer{distance_squared(first[0].box, point), first};
    std::pair farther{distance_squared(first[1].box, point), first + 1};
    if (farther.first < nearer.first) std::swap(nearer, farther);
    for (const auto& [gap, child] : {nearer, farther}) {
      if (gap <= reach_squared && child->box.touches(region)) {
        descend_nearest(*child, region, point, reach_squared, visit);
      }
    }
  }

  std::vector<Node> nodes_;
};

}  // namespace navkiln
