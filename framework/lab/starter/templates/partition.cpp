#include <algorithm>
#include <array>
#include <navkiln/stages/partition.hpp>
#include <set>
#include <stdexcept>

namespace {

using namespace navkiln;

// The edges of what is left to cut, which lies on their left. Holes need no special care.
using Front = std::set<std::pair<VertexId, VertexId>>;
using Vertices = Table<VertexId, Vertex>;

// Whether no vertex lies in the triangle, and no edge crosses its two new sides.
bool is_clear(Vec3 a, Vec3 b, Vec3 c, const Front& front, const Vertices& vertices) {
  return std::none_of(front.begin(), front.end(), [&](const auto& edge) {
    const Vec3 p = vertices[edge.first].position;
    const Vec3 q = vertices[edge.second].position;
    const auto crosses = [&](Vec3 end) {
      return turn(c, end, p) * turn(c, end, q) < 0 && turn(p, q, c) * turn(p, q, end) < 0;
    };
    const bool is_corner = same_ground(p, a) || same_ground(p, b) || same_ground(p, c);
    const bool is_inside = turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
    return (is_inside && !is_corner) || crosses(a) || crosses(b);
  });
}

// The vertex that sees the edge from `a` to `b` at the widest angle, as in a Delaunay
// triangulation.
VertexId best_tip(Vec3 a, Vec3 b, const Front& front, const Vertices& vertices) {
  VertexId best;
  std::pair best_rank(infinity, infinity);
  for (const auto& [tip, next] : front) {
    const Vec3 c = vertices[tip].position;
    const Vec3 d = vertices[next].position;
    if (turn(a, b, c) <= 0) continue;
    // Where rings touch, two vertices share a place. The one whose edge is next clockwise is ours.
    const double cosine = ground_dot(a - c, d - c) / ground_distance(c, a) / ground_distance(c, d);
    const std::pair rank(ground_dot(a - c, b - c) / turn(a, b, c),
                         turn(c, d, a) >= 0 ? -cosine : 2 + cosine);
    if (rank >= best_rank || !is_clear(a, b, c, front, vertices)) continue;
    best = tip;
    best_rank = rank;
  }
  if (!best.valid()) throw std::logic_error("an outline crosses itself");
  return best;
}

class AdvancingFront final : public Partition {
 public:
  static PluginInfo describe() {
    return {.name = "my-plugin", .summary = "Cuts a triangle off one edge at a time"};
  }

  Polygons partition(const PartitionRequest& request, Context& context) const override {
    const Outlines& source = request.outlines;
    Polygons polygons(source.vertices, context.scratch());
    for (const Outline& outline : source.outlines) {
      Front front;
      for (const IdRange<CornerId> ring : source.rings[outline.rings]) {
        for (const CornerId corner : ring) {
          front.emplace(source.corners[corner].vertex, source.corners[ring.after(corner)].vertex);
        }
      }
      while (!front.empty()) {
        const auto [a, b] = *front.begin();
        const VertexId c = best_tip(source.vertices[a].position, source.vertices[b].position, front,
                                    source.vertices);
        polygons.add(std::array{a, b, c}, outline.region, outline.area);
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
          if (front.erase({from, to}) == 0) front.emplace(to, from);
        }
      }
    }
    return polygons;
  }
};

}  // namespace

NAVKILN_PLUGIN(AdvancingFront)
