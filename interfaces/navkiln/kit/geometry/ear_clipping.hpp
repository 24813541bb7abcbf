#pragma once

#include <cstdint>
#include <functional>
#include <navkiln/kit/geometry/point_grid.hpp>
#include <navkiln/kit/geometry/segments.hpp>
#include <optional>
#include <queue>
#include <utility>

namespace navkiln::kit {

using RingNodeId = Id<struct RingNodeTag>;

struct RingNode {
  Vec3 position;
  VertexId vertex;
  RingNodeId before;
  RingNodeId after;
};

// One counter-clockwise ring, as a linked list. It may touch itself, as at a bridge to a hole.
using LinkedRing = Table<RingNodeId, RingNode>;

// Ear clipping (Meisters, 1975). The ear with the shortest diagonal goes first, which keeps slivers
// few.
class EarClipper {
 public:
  EarClipper(LinkedRing& ring, Memory* memory)
      : ring_(ring),
        left_(ring.size()),
        clipped_(ring.size(), 0, memory),
        tips_(memory),
        unchecked_(memory) {
    if (ring.size() <= 32) return;  // a short ring is quicker to walk round than to index
    Array<Vec3> points(memory);
    points.reserve(ring.size());
    for (const RingNode& node : ring) points.push_back(node.position);
    index_.emplace(points, memory);
  }

  // Calls `add(a, b, c)` with the vertices of each triangle. False if some of the ring is left,
  // since it crosses itself.
  template <class Add>
  bool clip_ears(Add add) {
    return clip_while([&](RingNodeId tip) { return is_ear(tip); }, add);
  }

  // The same for any ring. It leaves out spikes, and so may leave out vertices. What crosses itself
  // is covered somehow: convex corners first, and then any.
  template <class Add>
  void cover(Add add) {
    drops_spikes_ = true;
    for (const RingNodeId node : ring_.ids()) drop_spikes_at(node);
    if (clip_ears(add) || clip_while([&](RingNodeId tip) { return bend_at(tip) > 0; }, add)) return;
    for (const RingNodeId tip : ring_.ids()) {
      if (left_ >= 3 && clipped_[tip] == 0) clip(tip, add);
    }
  }

 private:
  using Tip = std::pair<double, RingNodeId>;

  template <class Fits, class Add>
  bool clip_while(Fits fits, Add& add) {
    while (left_ >= 3) {
      const RingNodeId tip = next_tip(fits);
      if (!tip.valid()) return false;
      clip(tip, add);
      offer(ring_[tip].before);
      offer(ring_[tip].after);
      if (!drops_spikes_) continue;
      drop_spikes_at(ring_[tip].before);
      drop_spikes_at(ring_[tip].after);
    }
    return true;
  }

  template <class Add>
  void clip(RingNodeId tip, Add& add) {
    const RingNode& node = ring_[tip];
    if (bend_at(tip) != 0) add(ring_[node.before].vertex, node.vertex, ring_[node.after].vertex);
    unlink(tip);
  }

  // Also a node that repeats its neighbour. Taking one away may make a spike of either neighbour.
  void drop_spikes_at(RingNodeId first) {
    for (unchecked_ = {first}; !unchecked_.empty() && left_ >= 3;) {
      const RingNodeId tip = unchecked_.back();
      unchecked_.pop_back();
      if (clipped_[tip] != 0) continue;
      const Vec3 at = ring_[tip].position;
      if (bend_at(tip) != 0 || ground_dot(before(tip) - at, after(tip) - at) < 0) continue;
      unlink(tip);
      for (const RingNodeId beside : {ring_[tip].before, ring_[tip].after}) {
        unchecked_.push_back(beside);
        offer(beside);
      }
    }
  }

  void unlink(RingNodeId tip) {
    const RingNode& node = ring_[tip];
    ring_[node.before].after = node.after;
    ring_[node.after].before = node.before;
    clipped_[tip] = 1;
    --left_;
  }

  template <class Fits>
  RingNodeId next_tip(Fits fits) {
    for (bool has_all = false;; has_all = true) {
      while (!tips_.empty()) {
        const auto [length, tip] = tips_.top();
        tips_.pop();
        if (clipped_[tip] == 0 && length == diagonal(tip) && fits(tip)) return tip;
      }
      if (has_all) return {};
      for (const RingNodeId node : ring_.ids()) {
        if (clipped_[node] == 0) offer(node);
      }
    }
  }

  void offer(RingNodeId tip) {
    if (bend_at(tip) > 0) tips_.emplace(diagonal(tip), tip);
  }

  [[nodiscard]] Vec3 before(RingNodeId tip) const { return ring_[ring_[tip].before].position; }
  [[nodiscard]] Vec3 after(RingNodeId tip) const { return ring_[ring_[tip].after].position; }
  [[nodiscard]] double diagonal(RingNodeId tip) const {
    return ground_distance_squared(before(tip), after(tip));
  }
  [[nodiscard]] double bend_at(RingNodeId tip) const {
    return turn(before(tip), ring_[tip].position, after(tip));
  }

  // A convex corner whose triangle holds no other node, not even on its edges. A node at one of the
  // triangle's own corners is the other side of a bridge or a pinch, and is in the way only if an
  // edge leads from it into the triangle.
  [[nodiscard]] bool is_ear(RingNodeId tip) const {
    const Vec3 a = before(tip);
    const Vec3 b = ring_[tip].position;
    const Vec3 c = after(tip);
    if (turn(a, b, c) <= 0) return false;
    const auto is_in_the_way = [&](RingNodeId node) {
      const Vec3 point = ring_[node].position;
      if (!in_triangle(point, a, b, c) || same_ground(point, a) || same_ground(point, c))
        return false;
      return !same_ground(point, b) || points_inward(a, b, c, before(node)) ||
             points_inward(a, b, c, after(node));
    };
    if (!index_) {
      RingNodeId node = ring_[ring_[tip].after].after;
      while (node != ring_[tip].before && !is_in_the_way(node)) node = ring_[node].after;
      return node == ring_[tip].before;
    }
    Bounds bounds;
    for (const Vec3& corner : {a, b, c}) bounds.add(corner);
    return !index_->any_within(bounds, [&](std::uint32_t index) {
      return clipped_[RingNodeId(index)] == 0 && is_in_the_way(RingNodeId(index));
    });
  }

  LinkedRing& ring_;
  std::size_t left_;
  std::optional<PointGrid> index_;
  Table<RingNodeId, std::uint8_t> clipped_;
  std::priority_queue<Tip, Array<Tip>, std::greater<>> tips_;
  bool drops_spikes_ = false;
  Array<RingNodeId> unchecked_;
};

}  // namespace navkiln::kit
