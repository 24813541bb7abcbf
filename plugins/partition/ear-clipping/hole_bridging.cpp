#include "hole_bridging.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include <navkiln/kit/geometry/segments.hpp>

#include "edge_tree.hpp"

namespace navkiln::ear_clipping {
namespace {

using kit::LinkedRing;
using Node = kit::RingNode;
using NodeId = kit::RingNodeId;

IdRange<NodeId> add_ring(const Outlines& outlines, IdRange<CornerId> corners, LinkedRing& ring) {
  const IdRange<NodeId> nodes{ring.next_id(), ring.next_id() + corners.size()};
  for (const CornerId corner : corners) {
    const NodeId id = ring.next_id();
    ring.add({outlines.position(corner), outlines.corners[corner].vertex, nodes.before(id),
              nodes.after(id)});
  }
  return nodes;
}

bool looks_at(const LinkedRing& ring, NodeId id, Vec3 target) {
  const Node& node = ring[id];
  return kit::points_inward(ring[node.before].position, node.position, ring[node.after].position,
                            target);
}

// Splices holes into the outer ring, one at a time.
class Bridger {
 public:
  Bridger(LinkedRing& ring, IdRange<NodeId> outer, Memory* memory)
      : ring_(ring), tree_(ring, memory), is_outer_(memory), queue_(memory) {
    is_outer_.reserve(2 * ring.size());
    is_outer_.resize(ring.size());
    for (const NodeId node : outer) is_outer_[node] = 1;
    queue_.reserve(32);
  }

  // Joins a hole's node to the nearest node of the outer ring that it sees, if there is one.
  bool bridge_from(NodeId inner) {
    const Vec3 from = ring_[inner].position;
    queue_.assign(1, {.index = EdgeTree::root});
    while (!queue_.empty()) {
      std::ranges::pop_heap(queue_, std::greater<>());
      const Candidate next = queue_.back();
      queue_.pop_back();
      if (!next.is_node) {
        open(next.index, inner);
      } else if (is_clear(from, ring_[NodeId(next.index)].position)) {
        splice(NodeId(next.index), inner);
        return true;
      }
    }
    return false;
  }

 private:
  // A branch of the tree or a node. Branches win a tie, so equally near nodes come in their order.
  struct Candidate {
    double distance_squared = 0;
    bool is_node = false;
    std::uint32_t index = 0;

    auto operator<=>(const Candidate&) const = default;
  };

  void offer(const Candidate& candidate) {
    queue_.push_back(candidate);
    std::ranges::push_heap(queue_, std::greater<>());
  }

  void open(std::uint32_t branch, NodeId inner) {
    const Vec3 from = ring_[inner].position;
    if (!tree_.is_leaf(branch)) {
      for (const std::uint32_t half : {2 * branch, 2 * branch + 1}) {
        offer({tree_.distance_squared(half, from), false, half});
      }
      return;
    }
    tree_.for_each_in(branch, [&](NodeId outer) {
      const Vec3 to = ring_[outer].position;
      if (is_outer_[outer] != 0 && looks_at(ring_, inner, to) && looks_at(ring_, outer, from)) {
        offer({ground_distance_squared(from, to), true, outer.value});
      }
    });
  }

  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const {
    return !tree_.any_near(column_round(from, to), [&](NodeId node) {
      const Vec3 point = ring_[node].position;
      const bool is_end = same_ground(point, from) || same_ground(point, to);
      return (!is_end && kit::on_segment(point, from, to)) ||
             kit::segments_cross(from, to, point, ring_[ring_[node].after].position);
    });
  }

  // The tree finds the bridge by its way back, which leaves the copy of `inner`.
  void splice(NodeId outer, NodeId inner) {
    for (NodeId node = inner; is_outer_[node] == 0; node = ring_[node].after) is_outer_[node] = 1;
    const NodeId outer_copy = ring_.add(Node(ring_[outer]));
    const NodeId inner_copy = ring_.add(Node(ring_[inner]));
    const auto link = [&](NodeId from, NodeId to) {
      ring_[from].after = to;
      ring_[to].before = from;
    };
    link(outer_copy, ring_[outer].after);
    link(ring_[inner].before, inner_copy);
    link(outer, inner);
    link(inner_copy, outer_copy);
    is_outer_.resize(ring_.size(), 1);
    tree_.add_copy(outer_copy, outer);
    tree_.add_copy(inner_copy, inner);
  }

  LinkedRing& ring_;
  EdgeTree tree_;
  Table<NodeId, std::uint8_t> is_outer_;
  Array<Candidate> queue_;  // a heap, nearest first
};

}  // namespace

void bridge_holes(const Outlines& outlines, const Outline& outline, kit::LinkedRing& ring,
                  Memory* memory) {
  ring.clear();
  const IdRange<NodeId> outer = add_ring(outlines, outlines.rings[outline.rings.first], ring);
  if (outline.rings.size() == 1) return;

  // Taken in the order of X, no hole that is still loose can hide the outer ring from the next one.
  const auto further_left = [&](NodeId a, NodeId b) {
    return std::tuple(ring[a].position.x, ring[a].position.z, a) <
           std::tuple(ring[b].position.x, ring[b].position.z, b);
  };
  Array<NodeId> holes(memory);
  for (const RingId hole : IdRange<RingId>{outline.rings.first + 1, outline.rings.last}) {
    const IdRange<NodeId> nodes = add_ring(outlines, outlines.rings[hole], ring);
    holes.push_back(nodes.first);
    for (const NodeId node : nodes) holes.back() = std::min(holes.back(), node, further_left);
  }
  std::sort(holes.begin(), holes.end(), further_left);

  Bridger bridger(ring, outer, memory);
  for (const NodeId leftmost : holes) {
    // Where a hole touches a ring at its leftmost node, another node has the view.
    for (NodeId inner = leftmost; !bridger.bridge_from(inner);) {
      inner = ring[inner].after;
      if (inner == leftmost) throw std::invalid_argument("a hole lies outside its outline");
    }
  }
}

}  // namespace navkiln::ear_clipping
