#include "hole_bridging.hpp"

#include <algorithm>
#include <stdexcept>

#include <navkiln/kit/geometry/segments.hpp>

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

bool is_clear(const LinkedRing& ring, Vec3 from, Vec3 to) {
  return std::none_of(ring.begin(), ring.end(), [&](const Node& node) {
    const Vec3 point = node.position;
    const bool is_end = same_ground(point, from) || same_ground(point, to);
    return (!is_end && kit::on_segment(point, from, to)) ||
           kit::segments_cross(from, to, point, ring[node.after].position);
  });
}

void splice(LinkedRing& ring, NodeId outer, NodeId inner) {
  const NodeId outer_copy = ring.add(Node(ring[outer]));
  const NodeId inner_copy = ring.add(Node(ring[inner]));
  const auto link = [&](NodeId from, NodeId to) {
    ring[from].after = to;
    ring[to].before = from;
  };
  link(outer_copy, ring[outer].after);
  link(ring[inner].before, inner_copy);
  link(outer, inner);
  link(inner_copy, outer_copy);
}

using Candidate = std::pair<double, NodeId>;

// Joins a hole's node to the nearest node of the outer ring that it sees, if there is one.
bool bridge_from(NodeId inner, LinkedRing& ring, Array<Candidate>& candidates) {
  const Vec3 from = ring[inner].position;
  candidates.clear();
  NodeId outer(0);
  do {
    const Vec3 to = ring[outer].position;
    if (looks_at(ring, inner, to) && looks_at(ring, outer, from)) {
      candidates.emplace_back(ground_distance_squared(from, to), outer);
    }
    outer = ring[outer].after;
  } while (outer != NodeId(0));

  std::make_heap(candidates.begin(), candidates.end(), std::greater<>());
  for (; !candidates.empty(); candidates.pop_back()) {
    std::pop_heap(candidates.begin(), candidates.end(), std::greater<>());
    if (is_clear(ring, from, ring[candidates.back().second].position)) {
      splice(ring, candidates.back().second, inner);
      return true;
    }
  }
  return false;
}

}  // namespace

void bridge_holes(const Outlines& outlines, const Outline& outline, kit::LinkedRing& ring,
                  Memory* memory) {
  ring.clear();
  add_ring(outlines, outlines.rings[outline.rings.first], ring);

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

  Array<Candidate> candidates(memory);
  for (const NodeId leftmost : holes) {
    // Where a hole touches a ring at its leftmost node, another node has the view.
    for (NodeId inner = leftmost; !bridge_from(inner, ring, candidates);) {
      inner = ring[inner].after;
      if (inner == leftmost) throw std::invalid_argument("a hole lies outside its outline");
    }
  }
}

}  // namespace navkiln::ear_clipping
