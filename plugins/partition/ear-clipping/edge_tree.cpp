#include "edge_tree.hpp"

#include <algorithm>
#include <bit>

namespace navkiln::ear_clipping {
namespace {

constexpr std::size_t nodes_in_a_leaf = 32;

}  // namespace

EdgeTree::EdgeTree(const kit::LinkedRing& ring, Memory* memory)
    : ring_(ring),
      branches_(2 * std::bit_ceil(ring.size() / nodes_in_a_leaf), memory),
      entries_(memory) {
  entries_.reserve(2 * ring.size());
  entries_.resize(ring.size());
  Array<Node> nodes(ring.size(), memory);
  for (const Node node : ring.ids()) nodes[node.value] = node;
  build(root, nodes);
}

double EdgeTree::distance_squared(std::uint32_t branch, Vec3 point) const {
  const auto& [low, high] = branches_[branch].box;
  return ground_distance_squared(
      point, {std::clamp(point.x, low.x, high.x), 0, std::clamp(point.z, low.z, high.z)});
}

// Halves the nodes across the longer side of their box.
void EdgeTree::build(std::uint32_t branch, std::span<Node> nodes) {
  if (is_leaf(branch)) {
    std::ranges::sort(nodes);  // each standard library leaves them in another order
    for (const Node node : nodes) add(node, branch);
    return;
  }
  Bounds bounds;
  for (const Node node : nodes) bounds.add(ring_[node].position);
  const auto axis = bounds.size().x >= bounds.size().z ? &Vec3::x : &Vec3::z;
  const std::size_t half = nodes.size() / 2;
  std::ranges::nth_element(nodes, nodes.begin() + half, {},
                           [&](Node node) { return std::pair(ring_[node].position.*axis, node); });
  build(2 * branch, nodes.first(half));
  build(2 * branch + 1, nodes.subspan(half));
}

void EdgeTree::add(Node node, std::uint32_t leaf) {
  entries_.resize(ring_.size());
  entries_[node] = {leaf, std::exchange(branches_[leaf].first, node)};
  const Bounds box = column_round(ring_[node].position, ring_[ring_[node].after].position);
  for (std::uint32_t branch = leaf; branch >= root; branch /= 2) branches_[branch].box.add(box);
}

}  // namespace navkiln::ear_clipping
