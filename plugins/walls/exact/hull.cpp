#include "hull.hpp"

#include <navkiln/kit/geometry/segments.hpp>
#include <optional>

#include "collapse_queue.hpp"
#include "free_parts.hpp"
#include "outline_graph.hpp"

namespace navkiln::walls {
namespace {

// A point of the walls as they first were, on the edge that started at a vertex.
struct Anchor {
  VertexId edge;
  Vec3 point;
};

// Where the lines of the edges before and after an edge meet, if that is ahead of both.
std::optional<Vec3> meeting_of(Vec3 before, Vec3 from, Vec3 to, Vec3 after) {
  const double spread = turn({}, from - before, after - to);
  if (spread == 0) return {};
  const double along = turn({}, to - before, after - to) / spread;
  const Vec3 point = lerp(before, from, along);
  if (along <= 0 || ground_dot(after - point, after - to) <= 0) return {};
  const auto round = [](double value) { return std::rint(value * lattice) / lattice; };
  const Vec3 place{round(point.x), from.y, round(point.z)};
  if (turn(from, to, place) <= 0) return {};
  return place;
}

class Hull {
 public:
  Hull(const WallsRequest& request, const Outlines& outlines, const Leeway& leeway, Memory* memory)
      : tile_(request.tile),
        source_(outlines),
        leeway_(leeway),
        graph_(request.tile, outlines, 0.75 * request.agent.height, memory),
        first_after_(memory),
        anchors_(memory),
        queue_(outlines.vertices.size(), memory),
        trace_(memory) {
    first_after_.reserve(outlines.vertices.size());
    anchors_.reserve(outlines.vertices.size());
    for (const VertexId vertex : outlines.vertices.ids()) {
      first_after_.add(graph_.after(vertex));
      anchors_.add({vertex, graph_.position(vertex)});
    }
  }

  Outlines build(Memory* memory) && {
    for (const VertexId vertex : anchors_.ids()) offer(vertex);
    while (const std::optional<Collapse> best = queue_.pop()) {
      if (!graph_.can_move(best->vertex)) continue;
      if (best->to_meeting) {
        collapse_to_meeting(best->vertex);
      } else {
        drop(best->vertex);
      }
    }
    return graph_.outlines(memory);
  }

 private:
  [[nodiscard]] std::optional<Vec3> meeting_after(VertexId from) const {
    const VertexId to = graph_.after(from);
    if (!graph_.can_move(to)) return {};
    const kit::Vec2 arriving =
        kit::on_ground(graph_.position(from) - graph_.position(graph_.before(from)));
    const kit::Vec2 leaving =
        kit::on_ground(graph_.position(graph_.after(to)) - graph_.position(to));
    const double both = std::sqrt(kit::dot(arriving, arriving) * kit::dot(leaving, leaving));
    if (kit::cross(arriving, leaving) < 0 &&
        kit::dot(arriving, leaving) < leeway_.least_cosine * both)
      return {};
    return meeting_of(graph_.position(graph_.before(from)), graph_.position(from),
                      graph_.position(to), graph_.position(graph_.after(to)));
  }

  // Quick bounds keep most of what could never fit out of the queue.
  void offer(VertexId vertex) {
    if (!vertex.valid() || !graph_.can_move(vertex)) return;
    const Vec3 before = graph_.position(graph_.before(vertex));
    const Vec3 here = graph_.position(vertex);
    const Vec3 after = graph_.position(graph_.after(vertex));
    const double gain = -turn(before, here, after);
    const double chord = ground_distance(before, after);
    const double leaving = ground_distance(here, after);
    const bool may_go = gain <= leeway_.inward * chord &&
                        -gain <= 2 * leeway_.inward * (ground_distance(before, here) + leaving);
    queue_.set({vertex, false}, may_go ? std::optional(gain) : std::nullopt);
    const std::optional<Vec3> place = meeting_after(vertex);
    const double loss = place ? turn(here, after, *place) : infinity;
    queue_.set({vertex, true},
               loss <= 2 * leeway_.inward * leaving ? std::optional(loss) : std::nullopt);
  }

  void offer_round(VertexId vertex) {
    const VertexId before = graph_.before(vertex);
    const VertexId after = graph_.after(vertex);
    for (const VertexId each : {vertex, before, after}) offer(each);
    if (before.valid()) offer(graph_.before(before));
  }

  // A border between regions that ends there slides to the nearer of its neighbours.
  void drop(VertexId vertex) {
    VertexId near = graph_.before(vertex);
    VertexId far = graph_.after(vertex);
    const VertexId after = far;
    Bounds heights;
    if (!fits(anchors_[near], anchors_[far], graph_.position(near), graph_.position(far), heights))
      return;
    const auto distance_to = [&](VertexId other) {
      return ground_distance_squared(graph_.position(vertex), graph_.position(other));
    };
    if (distance_to(far) < distance_to(near)) std::swap(near, far);
    if (graph_.collapse(vertex, near, graph_.position(near), heights) ||
        (graph_.joins_regions(vertex) &&
         graph_.collapse(vertex, far, graph_.position(far), heights))) {
      offer_round(after);
    }
  }

  void collapse_to_meeting(VertexId from) {
    const std::optional<Vec3> place = meeting_after(from);
    if (!place || std::min(place->x, place->z) <= tile_.halo ||
        place->x >= tile_.width - tile_.halo || place->z >= tile_.depth - tile_.halo) {
      return;
    }
    const VertexId to = graph_.after(from);
    const VertexId before = graph_.before(from);
    const VertexId after = graph_.after(to);
    const Anchor anchor = nearest_between(anchors_[before], anchors_[after], *place);
    Bounds heights;
    if (ground_distance(anchor.point, *place) > leeway_.inward ||
        !fits(anchors_[before], anchor, graph_.position(before), *place, heights) ||
        !fits(anchor, anchors_[after], *place, graph_.position(after), heights) ||
        !graph_.collapse(to, from, {place->x, anchor.point.y, place->z}, heights)) {
      return;
    }
    anchors_[from] = anchor;
    offer_round(from);
  }

  // Calls `visit(edge, from, to)` for the pieces of the first walls between two anchors.
  template <class Visit>
  void for_each_piece(const Anchor& first, const Anchor& last, Visit visit) const {
    Vec3 from = first.point;
    for (VertexId edge = first.edge; edge != last.edge; edge = first_after_[edge]) {
      const Vec3 to = source_.vertices[first_after_[edge]].position;
      visit(edge, from, to);
      from = to;
    }
    visit(last.edge, from, last.point);
  }

  [[nodiscard]] Anchor nearest_between(const Anchor& first, const Anchor& last, Vec3 point) const {
    Anchor nearest = first;
    for_each_piece(first, last, [&](VertexId edge, Vec3 from, Vec3 to) {
      const Vec3 on_piece = nearest_on_segment(point, from, to);
      if (ground_distance_squared(point, on_piece) <
          ground_distance_squared(point, nearest.point)) {
        nearest = {edge, on_piece};
      }
    });
    return nearest;
  }

  // Whether an edge may stand for the first walls between two anchors. A notch may be deeper than
  // the leeway if it is narrow, since no agent has more room in it than that.
  bool fits(const Anchor& first, const Anchor& last, Vec3 from, Vec3 to, Bounds& heights) {
    const double length = ground_distance(from, to);
    trace_.assign(1, first.point);
    double lost = 0;
    double walked = 0;
    for_each_piece(first, last, [&](VertexId /*edge*/, Vec3 start, Vec3 end) {
      trace_.push_back(end);
      lost += turn(from, start, end);
      walked += ground_distance(start, end);
    });
    lost = (lost + turn(from, last.point, to)) / 2;
    if (length == 0 || lost > leeway_.mean_inward * walked + leeway_.inward * leeway_.inward)
      return false;
    return std::ranges::all_of(trace_, [&](Vec3 point) {
      heights.add(point);
      if (turn(from, to, point) > leeway_.outward * length) return false;
      const Vec3 foot = nearest_on_segment(point, from, to);
      return ground_distance(point, foot) <= leeway_.inward ||
             ground_distance(nearest_between(first, last, foot).point, foot) <= leeway_.inward;
    });
  }

  const Tile& tile_;
  const Outlines& source_;
  Leeway leeway_;
  OutlineGraph graph_;
  Table<VertexId, VertexId> first_after_;  // along the walls as they first were
  Table<VertexId, Anchor> anchors_;
  CollapseQueue queue_;
  Array<Vec3> trace_;
};

}  // namespace

Outlines progressive_hull(const WallsRequest& request, const Outlines& outlines,
                          const Leeway& leeway, Memory* memory) {
  return Hull(request, outlines, leeway, memory).build(memory);
}

}  // namespace navkiln::walls
