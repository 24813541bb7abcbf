#include <algorithm>
#include <navkiln/stages/partition.hpp>
#include <optional>
#include <queue>
#include <stdexcept>

#include "common/point_grid.hpp"
#include "partition/ear-clipping/linked_ring.hpp"

namespace navkiln {
namespace {

using ear_clipping::LinkedRing;
using ear_clipping::Node;
using ear_clipping::NodeId;

// A short ring is quicker to walk round than to index.
std::optional<kit::PointGrid> index_of(const LinkedRing& ring, Memory* memory) {
  if (ring.size() <= 32) return std::nullopt;
  Array<Vec3> points(ring.size(), memory);
  for (const NodeId node : ring.ids()) points[node.value] = ring[node].position;
  return kit::PointGrid(points, memory);
}

// Cuts off the ear with the shortest diagonal until nothing is left, which keeps slivers few.
class EarClipper {
 public:
  EarClipper(LinkedRing& ring, Memory* memory)
      : ring_(ring),
        index_(index_of(ring, memory)),
        clipped_(ring.size(), 0, memory),
        tips_(memory) {}

  void triangulate(const Outline& outline, Polygons& triangles) {
    for (std::size_t left = ring_.size(); left >= 3; --left) {
      const NodeId tip = next_ear();
      const Node& node = ring_[tip];
      triangles.add(std::array{ring_[node.before].vertex, node.vertex, ring_[node.after].vertex},
                    outline.region, outline.area);
      clipped_[tip] = 1;
      ring_[node.before].after = node.after;
      ring_[node.after].before = node.before;
      offer(node.before);
      offer(node.after);
    }
  }

 private:
  using Tip = std::pair<double, NodeId>;

  [[nodiscard]] double diagonal(NodeId tip) const {
    return ground_distance_squared(ring_[ring_[tip].before].position,
                                   ring_[ring_[tip].after].position);
  }

  [[nodiscard]] bool is_convex(NodeId tip) const {
    return turn(ring_[ring_[tip].before].position, ring_[tip].position,
                ring_[ring_[tip].after].position) > 0;
  }

  void offer(NodeId tip) {
    if (is_convex(tip)) tips_.emplace(diagonal(tip), tip);
  }

  NodeId next_ear() {
    for (int scan = 0; scan < 2; ++scan) {
      while (!tips_.empty()) {
        const auto [length, tip] = tips_.top();
        tips_.pop();
        if (clipped_[tip] == 0 && length == diagonal(tip) && is_ear(tip)) return tip;
      }
      for (const NodeId node : ring_.ids()) {
        if (clipped_[node] == 0) offer(node);
      }
    }
    throw std::invalid_argument("an outline crosses itself");
  }

  // A convex corner whose triangle holds no other node, not even on its edges. A node at one of the
  // triangle's own corners is the other side of a bridge or a pinch, and is not in the way.
  [[nodiscard]] bool is_ear(NodeId tip) const {
    const Vec3 a = ring_[ring_[tip].before].position;
    const Vec3 b = ring_[tip].position;
    const Vec3 c = ring_[ring_[tip].after].position;
    if (turn(a, b, c) <= 0) return false;
    const auto is_in_the_way = [&](NodeId node) {
      const Vec3 point = ring_[node].position;
      return std::min({turn(c, a, point), turn(a, b, point), turn(b, c, point)}) >= 0 &&
             !same_ground(point, a) && !same_ground(point, b) && !same_ground(point, c);
    };
    if (!index_) {
      NodeId node = ring_[ring_[tip].after].after;
      while (node != ring_[tip].before && !is_in_the_way(node)) node = ring_[node].after;
      return node == ring_[tip].before;
    }
    Bounds bounds;
    for (const Vec3& corner : {a, b, c}) bounds.add(corner);
    return !index_->any_within(bounds, [&](std::uint32_t index) {
      return clipped_[NodeId(index)] == 0 && is_in_the_way(NodeId(index));
    });
  }

  LinkedRing& ring_;
  std::optional<kit::PointGrid> index_;
  Table<NodeId, std::uint8_t> clipped_;
  std::priority_queue<Tip, Array<Tip>, std::greater<>> tips_;
};

class EarClipping final : public Partition {
 public:
  static PluginInfo describe() {
    return {.name = "ear-clipping",
            .summary = "Bridges the holes, then cuts off triangles, shortest diagonal first",
            .citation = "Meisters, Polygons Have Ears, 1975"};
  }

  Polygons partition(const PartitionRequest& request, Context& context) const override {
    Polygons triangles(request.outlines.vertices, context.scratch());
    LinkedRing ring(context.scratch());
    const std::size_t most = request.outlines.corners.size() + 2 * request.outlines.rings.size();
    triangles.pieces.reserve(most);
    triangles.corners.reserve(3 * most);
    ring.reserve(most);
    for (const Outline& outline : request.outlines.outlines) {
      ear_clipping::bridge_holes(request.outlines, outline, ring, context.scratch());
      EarClipper(ring, context.scratch()).triangulate(outline, triangles);
    }
    return triangles;
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::EarClipping)
