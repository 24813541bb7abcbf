// A line sweeps along X, and cuts off triangles behind it (Hertel and Mehlhorn, "Fast Triangulation
// of Simple Polygons", 1983). It meets the surface in strips, each between two edges. The rings say
// which strip a corner belongs to, so strips may lie above each other. The one exception is the tip
// of an obstacle, which splits a strip in two: only there can the storey be in doubt.

#include "ring_sweep.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/kit/geometry/segments.hpp>
#include <stdexcept>
#include <tuple>

#include "range_bins.hpp"

namespace navkiln::ratio_split {
namespace {

using NodeId = Id<struct NodeTag>;
using StripId = Id<struct StripTag>;
using SeamId = Id<struct SeamTag>;

// A corner of what is not yet cut off.
struct Node {
  CornerId corner;
  NodeId before;
  NodeId after;
  SeamId seam;        // the inner edge that leads to `after`; none on a ring
  StripId arriving;   // the strip beside the edge from `before`, once that node is swept
  StripId departing;  // the same for `after`
  bool swept = false;
};

// The ring leads from a node ahead of the line, through swept ones, to another node ahead.
struct Strip {
  NodeId from;
  NodeId to;
  NodeId newest;  // of the swept ones: it sees all of the strip up to the line. None once outdated
};

void require_surface(bool holds) {
  if (!holds) throw std::invalid_argument("an outline crosses itself");
}

class Sweep {
 public:
  Sweep(const Rings& rings, const FindWalkable& find_walkable, Triangulation& triangles,
        Memory* memory)
      : find_walkable_(find_walkable),
        triangles_(triangles),
        bounds_(kit::bounds_of(triangles.points)),
        bins_(bounds_.low.z, bounds_.high.z, rings.size(), memory),
        nodes_(rings.size(), memory),
        strips_(memory),
        seams_(memory),
        holders_(memory),
        targets_(memory) {
    for (const CornerId corner : rings.ids()) {
      nodes_[NodeId(corner.value)].corner = corner;
      link(NodeId(corner.value), NodeId(rings[corner].after.value));
    }
  }

  void pass(NodeId id) {
    nodes_[id].swept = true;
    const Node node = nodes_[id];
    const bool arrives = node.arriving.valid();
    const bool departs = node.departing.valid();
    if (arrives && node.arriving == node.departing) {
      close(node.arriving);
      require_surface(clip_behind(id, &Node::before));
    } else if (arrives || departs || is_convex(id)) {
      require_surface(!(arrives && departs && is_convex(id)));
      advance(id, arrives ? close(node.arriving).from : node.before,
              departs ? close(node.departing).to : node.after);
    } else {
      split(close(strip_round(id)), id);
    }
  }

 private:
  [[nodiscard]] Vec3 at(NodeId id) const { return triangles_.points[nodes_[id].corner]; }
  [[nodiscard]] bool is_convex(NodeId id) const {
    return kit::exact_turn(at(nodes_[id].before), at(id), at(nodes_[id].after)) > 0;
  }

  void link(NodeId from, NodeId to) {
    nodes_[from].after = to;
    nodes_[to].before = from;
  }

  Strip close(StripId id) {
    const Strip strip = strips_[id];
    strips_[id].newest = {};
    return strip;
  }

  void advance(NodeId newest, NodeId from, NodeId to) {
    clip_behind(newest, &Node::before);
    clip_behind(newest, &Node::after);
    const StripId strip = strips_.add({from, to, newest});
    nodes_[from].departing = nodes_[to].arriving = strip;
    const auto [low, high] =
        std::minmax({at(from).z, at(nodes_[from].after).z, at(nodes_[to].before).z, at(to).z});
    bins_.add(low, high, strip.value);
  }

  // Cuts from the tip of an obstacle to the strip's newest node. Both ends get a copy.
  void split(const Strip& strip, NodeId tip) {
    const NodeId tip_copy = nodes_.add(Node(nodes_[tip]));
    const NodeId newest_copy = nodes_.add(Node(nodes_[strip.newest]));
    link(tip_copy, nodes_[tip].after);
    link(newest_copy, nodes_[strip.newest].after);
    link(tip, newest_copy);
    link(strip.newest, tip_copy);
    nodes_[tip].seam = nodes_[strip.newest].seam = seams_.add({});
    advance(tip, nodes_[tip].before, strip.to);
    advance(tip_copy, strip.from, nodes_[tip_copy].after);
  }

  StripId strip_round(NodeId tip) {
    const Vec3 point = at(tip);
    holders_.clear();
    bins_.visit(point.z, [&](std::uint32_t index) {
      const Strip& strip = strips_[StripId(index)];
      if (!strip.newest.valid()) return false;
      if (holds(strip, point)) {
        holders_.emplace_back(std::abs(height_in(strip, point) - point.y), StripId(index));
      }
      return true;
    });
    require_surface(!holders_.empty());
    std::sort(holders_.begin(), holders_.end());
    if (holders_.size() == 1 || !find_walkable_) return holders_.front().second;
    targets_.clear();
    for (const auto& [gap, strip] : holders_) {
      targets_.push_back(nodes_[strips_[strip].newest].corner);
    }
    return holders_[find_walkable_(nodes_[tip].corner, targets_)].second;
  }

  [[nodiscard]] bool holds(const Strip& strip, Vec3 point) const {
    return kit::exact_turn(at(strip.from), at(nodes_[strip.from].after), point) > 0 &&
           kit::exact_turn(at(nodes_[strip.to].before), at(strip.to), point) > 0 &&
           !same_ground(at(strip.newest), point);
  }

  // A guess from the strip's two edges.
  [[nodiscard]] double height_in(const Strip& strip, Vec3 point) const {
    const Vec3 one = nearest_on_segment(point, at(strip.from), at(nodes_[strip.from].after));
    const Vec3 other = nearest_on_segment(point, at(nodes_[strip.to].before), at(strip.to));
    const double to_one = ground_distance(point, one);
    const double across = to_one + ground_distance(point, other);
    return across > 0 ? lerp(one, other, to_one / across).y : one.y;
  }

  // Cuts off the convex corners on one side of a node. Returns whether that used up the ring.
  bool clip_behind(NodeId newest, NodeId Node::* side) {
    while (true) {
      const NodeId ear = nodes_[newest].*side;
      if (!nodes_[ear].swept || !nodes_[nodes_[ear].*side].swept || !is_convex(ear)) return false;
      const NodeId before = nodes_[ear].before;
      const NodeId after = nodes_[ear].after;
      add_edge(before, nodes_[before].seam);
      add_edge(ear, nodes_[ear].seam);
      if (nodes_[after].after == before) {
        add_edge(after, nodes_[after].seam);
        return true;
      }
      nodes_[before].seam = seams_.add({});
      add_edge(after, nodes_[before].seam);
      link(before, after);
    }
  }

  void add_edge(NodeId start, SeamId seam) {
    const EdgeId edge = triangles_.edges.add({.corner = nodes_[start].corner});
    if (!seam.valid()) return;
    triangles_.link(edge, seams_[seam]);
    seams_[seam] = edge;
  }

  const FindWalkable& find_walkable_;
  Triangulation& triangles_;
  Bounds bounds_;
  RangeBins bins_;  // the strips, by Z
  Table<NodeId, Node> nodes_;
  Table<StripId, Strip> strips_;
  Table<SeamId, EdgeId> seams_;  // the side that was made first
  Array<std::pair<double, StripId>> holders_;
  Array<CornerId> targets_;
};

void add_rounded_points(const Rings& rings, Table<CornerId, Vec3>& points) {
  double farthest = 1;
  for (const auto& [position, after] : rings) {
    farthest = std::max({farthest, std::abs(position.x), std::abs(position.z)});
  }
  const double grain = std::ldexp(1, std::ilogb(farthest) - 51);
  points.reserve(rings.size());
  for (const auto& [position, after] : rings) {
    points.add(
        {std::rint(position.x / grain) * grain, position.y, std::rint(position.z / grain) * grain});
  }
}

}  // namespace

Triangulation triangulate(const Rings& rings, const FindWalkable& find_walkable, Memory* memory) {
  Triangulation triangles(memory);
  add_rounded_points(rings, triangles.points);
  Array<std::tuple<double, double, std::uint32_t>> order(memory);
  order.reserve(rings.size());
  for (const CornerId corner : rings.ids()) {
    order.emplace_back(triangles.points[corner].x, triangles.points[corner].z, corner.value);
  }
  std::sort(order.begin(), order.end());

  Sweep sweep(rings, find_walkable, triangles, memory);
  for (const auto& [x, z, index] : order) sweep.pass(NodeId(index));
  return triangles;
}

}  // namespace navkiln::ratio_split
