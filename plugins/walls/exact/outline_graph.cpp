#include "outline_graph.hpp"

#include <navkiln/kit/geometry/segments.hpp>
#include <utility>

namespace navkiln::walls {

OutlineGraph::OutlineGraph(const Tile& tile, const Outlines& outlines, double storey,
                           Memory* memory)
    : source_(outlines),
      storey_(storey),
      vertices_(outlines.vertices, memory),
      joints_(outlines.vertices.size(), memory),
      nodes_(outlines.corners.size(), memory),
      squares_(tile, 8),
      first_entry_(squares_.size(), 0, memory),
      entries_(1, memory),
      regions_(memory),
      spokes_(memory),
      near_(memory) {
  Table<VertexId, Area> areas(vertices_.size(), Area::blocked, memory);
  for (const Outline& outline : outlines.outlines) {
    for (const IdRange<CornerId> ring : outlines.rings[outline.rings]) {
      for (const CornerId id : ring) {
        const auto [vertex, across] = outlines.corners[id];
        const VertexId next = outlines.corners[ring.after(id)].vertex;
        Joint& joint = joints_[vertex];
        nodes_[id] = {vertex, outline.region, ring.before(id), ring.after(id), joint.first};
        if (joint.first.valid() && areas[vertex] != outline.area) joint.can_move = false;
        areas[vertex] = outline.area;
        joint.first = id;
        if (across == wall) {
          joint.after = next;
          joints_[next].before = vertex;
        } else if (across == next_tile) {
          joint.can_move = joints_[next].can_move = false;
        }
      }
    }
  }
  for (Joint& joint : joints_) joint.can_move &= joint.before.valid() && joint.after.valid();
  entries_.reserve(4 * nodes_.size());
  for (const CornerId id : nodes_.ids()) enter(id);
}

void OutlineGraph::enter(CornerId edge) {
  const Vec3 end = position(nodes_[nodes_[edge].after].vertex);
  const std::array segment{position(nodes_[edge].vertex), end, end};
  const Box box = Box::of(segment);
  nodes_[edge].first_entry = static_cast<std::uint32_t>(entries_.size());
  squares_.for_each_row(segment, box, 0, [&](std::size_t first, std::size_t last) {
    for (std::size_t square = first; square < last; ++square) {
      entries_.push_back({box, edge, first_entry_[square]});
      first_entry_[square] = static_cast<std::uint32_t>(entries_.size() - 1);
    }
  });
}

bool OutlineGraph::collapse(VertexId gone, VertexId kept, Vec3 place, const Bounds& heights) {
  const Move move{gone, kept, place, heights};
  if (!list_surroundings(move)) return false;
  const bool both_move = !same_ground(place, position(kept));
  if (both_move && !is_clear(move, kept, gone)) return false;
  for (const auto& [pivot, moving] : spokes_) {
    if ((moving == gone || both_move) && !is_clear(move, pivot, moving)) return false;
  }
  join(move);
  return true;
}

// False if two edges would become one, or a region would come to touch itself.
bool OutlineGraph::list_surroundings(const Move& move) {
  regions_.clear();
  spokes_.clear();
  int shared_regions = 0;
  for (const VertexId end : {move.gone, move.kept}) {
    for (CornerId id = joints_[end].first; id.valid(); id = nodes_[id].sibling) {
      const Node& node = nodes_[id];
      shared_regions += static_cast<int>(std::ranges::count(regions_, node.region));
      regions_.push_back(node.region);
      for (const VertexId next : {nodes_[node.before].vertex, nodes_[node.after].vertex}) {
        if (next == move.gone || next == move.kept) continue;
        const auto known = std::ranges::find(spokes_, next, &std::pair<VertexId, VertexId>::first);
        if (known == spokes_.end()) {
          spokes_.emplace_back(next, end);
        } else if (known->second != end) {
          return false;
        }
      }
    }
  }
  return shared_regions == 1;
}

// Whether an edge meets nothing as its end `moving` goes to the new place.
bool OutlineGraph::is_clear(const Move& move, VertexId pivot, VertexId moving) {
  if (same_ground(position(pivot), move.place)) return false;
  const std::array swept{position(pivot), position(moving), move.place};
  std::size_t count = 0;
  const double margin = source_.may_overlap ? storey_ : infinity;
  const Box box = Box::of(swept).between(std::min(move.heights.low.y, swept[0].y) - margin,
                                         std::max(move.heights.high.y, swept[0].y) + margin);
  squares_.for_each_row(swept, box, 0, [&](std::size_t first, std::size_t last) {
    for (std::size_t square = first; square < last; ++square) {
      for (std::uint32_t* link = &first_entry_[square]; *link != 0;) {
        Entry& entry = entries_[*link];
        if (*link < nodes_[entry.edge].first_entry) {
          *link = entry.next;
          continue;
        }
        if (count == near_.size()) near_.emplace_back();
        near_[count] = entry.edge;
        count += static_cast<int>(entry.box.touches(box));
        link = &entry.next;
      }
    }
  });
  return std::ranges::none_of(std::span(near_).first(count), [&](CornerId edge) {
    return is_in_the_way(move, edge, pivot, swept);
  });
}

bool OutlineGraph::is_in_the_way(const Move& move, CornerId edge, VertexId pivot,
                                 const std::array<Vec3, 3>& swept) const {
  const Node& node = nodes_[edge];
  const auto moves = [&](VertexId vertex) { return vertex == move.gone || vertex == move.kept; };
  if (moves(node.vertex)) return false;
  const VertexId next = nodes_[node.after].vertex;
  const Vec3 start = position(node.vertex);
  const Vec3 end = position(next);
  // Another region may lie above or below, or be a speck just beyond the wall.
  if (std::ranges::count(regions_, node.region) == 0 &&
      std::abs(start.y - swept[1].y) > storey_ / 2)
    return false;
  const auto& [fixed, from, to] = swept;
  const auto [least, most] =
      std::minmax({turn(fixed, from, start), turn(from, to, start), turn(to, fixed, start)});
  const bool is_in_line = least == 0 && most == 0;  // with a triangle of no area
  if (node.vertex != pivot && (least >= 0 || most <= 0) &&
      (!is_in_line || kit::on_segment(start, fixed, to) || kit::on_segment(start, from, to))) {
    return true;
  }
  return !moves(next) &&
         (kit::on_segment(to, start, end) || kit::segments_cross(from, to, start, end));
}

void OutlineGraph::join(const Move& move) {
  const bool gone_is_first = after(move.gone) == move.kept;
  const VertexId first = gone_is_first ? move.gone : move.kept;
  const VertexId second = gone_is_first ? move.kept : move.gone;
  const bool both_move = !same_ground(move.place, position(move.kept));
  const Joint joined{{}, before(first), after(second), can_move(move.kept)};

  // The collapsed edge leaves its ring, and the other corners of both ends make one list.
  CornerId list;
  CornerId successor;
  for (const VertexId end : {first, second}) {
    for (CornerId id = joints_[end].first; id.valid();) {
      Node& node = nodes_[id];
      const CornerId following = node.sibling;
      if (end == first && nodes_[node.after].vertex == second) {
        nodes_[node.before].after = node.after;
        nodes_[node.after].before = node.before;
        successor = node.after;
        node.vertex = {};
        node.first_entry = UINT32_MAX;
      } else {
        node.sibling = std::exchange(list, id);
      }
      id = following;
    }
  }
  joints_[move.gone] = {.can_move = false};
  joints_[move.kept] = joined;
  joints_[move.kept].first = list;
  if (joined.before.valid()) joints_[joined.before].after = move.kept;
  if (joined.after.valid()) joints_[joined.after].before = move.kept;
  if (both_move) vertices_[move.kept].position = move.place;
  for (CornerId id = list; id.valid(); id = nodes_[id].sibling) {
    Node& node = nodes_[id];
    const bool has_moved = std::exchange(node.vertex, move.kept) == move.gone || both_move;
    if (has_moved) enter(id);
    if (has_moved || (id == successor && gone_is_first)) enter(node.before);
  }
}

Outlines OutlineGraph::outlines(Memory* memory) const {
  Outlines result(memory);
  result.outlines = source_.outlines;
  result.may_overlap = source_.may_overlap;
  Table<VertexId, VertexId> new_id(vertices_.size(), memory);
  for (const IdRange<CornerId> ring : source_.rings) {
    const CornerId first = result.corners.next_id();
    for (const CornerId id : ring) {
      const VertexId vertex = nodes_[id].vertex;
      if (!vertex.valid()) continue;
      if (!new_id[vertex].valid()) new_id[vertex] = result.vertices.add(vertices_[vertex]);
      result.corners.add({new_id[vertex], source_.corners[id].across});
    }
    result.rings.add({first, result.corners.next_id()});
  }
  return result;
}

}  // namespace navkiln::walls
