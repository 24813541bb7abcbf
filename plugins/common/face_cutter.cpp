#include "common/face_cutter.hpp"

#include <algorithm>

namespace navkiln::kit {

void FaceCutter::add(std::span<const VertexId> corners, PartId part) {
  if (corners.size() == 3) {
    scene_.triangles.push_back({{corners[0], corners[1], corners[2]}, part});
    return;
  }
  make_ring(corners);
  const bool convex = std::none_of(ring_.begin(), ring_.end(), [&](const Node& node) {
    return bend(node) < 0 || doubles_back(node);
  });
  if (!convex && normal_ != Vec3{}) {
    clip_ears(part);
    return;
  }
  for (std::size_t i = 2; i < ring_.size(); ++i) {
    scene_.triangles.push_back({{ring_[0].vertex, ring_[i - 1].vertex, ring_[i].vertex}, part});
  }
}

// Repeated corners are left out, since they would hide which way the outline bends there.
void FaceCutter::make_ring(std::span<const VertexId> corners) {
  ring_.clear();
  for (const VertexId vertex : corners) {
    const Vec3 point = scene_.vertices[vertex] - scene_.vertices[corners[0]];
    if (ring_.empty() || point != ring_.back().point) ring_.push_back({vertex, point});
  }
  if (ring_.size() > 1 && ring_.back().point == ring_.front().point) ring_.pop_back();

  normal_ = {};
  for (std::size_t i = 0; i < ring_.size(); ++i) {
    const std::size_t next = (i + 1) % ring_.size();
    ring_[i].after = next;
    ring_[next].before = i;
    normal_ = normal_ + cross(ring_[i].point, ring_[next].point);
  }
}

void FaceCutter::clip_ears(PartId part) {
  dents_.clear();
  for (std::size_t i = 0; i < ring_.size(); ++i) {
    if (bend(ring_[i]) <= 0) dents_.push_back(i);
  }

  std::size_t at = 0;
  bool crosses_itself = false;
  for (std::size_t left = ring_.size(), tried = 0; left >= 3;) {
    Node& tip = ring_[at];
    // A face that crosses itself may have no ear. Then any convex corner will do, or at last any.
    crosses_itself = crosses_itself || tried >= left;
    const bool fits = crosses_itself ? bend(tip) > 0 || tried >= 2 * left : is_ear(tip);
    at = tip.after;
    if (!fits) {
      ++tried;
      continue;
    }
    Node& before = ring_[tip.before];
    Node& after = ring_[tip.after];
    if (cross(tip.point - before.point, after.point - before.point) != Vec3{}) {
      scene_.triangles.push_back({{before.vertex, tip.vertex, after.vertex}, part});
    }
    before.after = tip.after;
    after.before = tip.before;
    tip.clipped = true;
    // Taking away a spike can leave a dent where there was none.
    if (bend(tip) == 0) dents_.insert(dents_.end(), {tip.before, tip.after});
    at = after.after;  // moving on avoids fans of slivers
    tried = 0;
    --left;
  }
}

double FaceCutter::side(Vec3 a, Vec3 b, Vec3 c) const { return dot(cross(b - a, c - a), normal_); }

double FaceCutter::bend(const Node& node) const {
  return side(ring_[node.before].point, node.point, ring_[node.after].point);
}

bool FaceCutter::doubles_back(const Node& node) const {
  return bend(node) == 0 &&
         dot(node.point - ring_[node.before].point, ring_[node.after].point - node.point) <= 0;
}

bool FaceCutter::is_ear(const Node& tip) const {
  if (bend(tip) <= 0) return doubles_back(tip);
  const Vec3 a = ring_[tip.before].point;
  const Vec3 b = tip.point;
  const Vec3 c = ring_[tip.after].point;
  return std::none_of(dents_.begin(), dents_.end(), [&](std::size_t dent) {
    // Where a slit joins a hole to the outline, a corner is there twice.
    const Vec3 point = ring_[dent].point;
    if (ring_[dent].clipped || point == a || point == b || point == c) return false;
    return side(a, b, point) >= 0 && side(b, c, point) >= 0 && side(c, a, point) >= 0;
  });
}

}  // namespace navkiln::kit
