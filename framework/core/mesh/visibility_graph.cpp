// A shortest way bends only round a corner of the walls, and touches them there as a tangent. Each
// node finds those that it sees by shining through the edges, when a search first gets to it.

#include "visibility_graph.hpp"

#include <algorithm>

namespace navkiln {
namespace {

using kit::Vec2;

// The sine of an angle that counts as straight.
constexpr double straight = 1e-6;

constexpr int most_bends_on_an_edge = 64;

std::uint32_t count_of(const auto& items) { return static_cast<std::uint32_t>(items.size()); }

// Beyond the last if it is none of them.
std::uint32_t face_of(PolygonId polygon, std::span<const PolygonId> polygons) {
  if (!polygon.valid() || polygons.empty()) return count_of(polygons);
  const std::uint32_t if_no_gaps = polygon.value - polygons.front().value;
  if (if_no_gaps < polygons.size() && polygons[if_no_gaps] == polygon) return if_no_gaps;
  const auto found = std::ranges::lower_bound(polygons, polygon);
  const bool is_there = found != polygons.end() && *found == polygon;
  return is_there ? static_cast<std::uint32_t>(found - polygons.begin()) : count_of(polygons);
}

}  // namespace

bool VisibilityGraph::Node::is_tangent(Vec2 way) const {
  return cross(way, walls.right) * cross(way, walls.left) >= -straight * dot(way, way);
}

VisibilityGraph::VisibilityGraph(const Request& request)
    : polygons_(request.polygons),
      point_count_(request.points.size()),
      epsilon_(request.queries.epsilon() / 4) {
  if (request.points.empty()) return;
  origin_ = request.points.front().position;
  copy_faces(request);
  for (const MeshPoint& point : request.points) {
    add_node(kit::on_ground(point.position - origin_));
    seat_last_node(face_of(point.polygon, request.polygons));
  }
  add_bends_at_vertices();
  add_bends_between_rates(request.spacing);
  last_arc_to_.assign(nodes_.size(), none);
}

// An edge to banned ground, or out of the part, is a wall.
void VisibilityGraph::copy_faces(const Request& request) {
  const MeshView& mesh = request.queries.mesh();
  std::uint32_t count = 0;
  for (const PolygonId id : request.polygons) {
    const Polygon& polygon = mesh.polygons[id];
    const double rate = mesh.is_gap(id) ? infinity : request.costs[polygon.area];
    faces_.push_back({count, count + polygon.corners.size(), rate});
    count += polygon.corners.size();
  }
  edges_.reserve(count);
  for (std::uint32_t face = 0; face < faces_.size(); ++face) {
    const IdRange<CornerId> ring = mesh.polygons[request.polygons[face]].corners;
    const std::uint32_t shift = faces_[face].first_edge - ring.first.value;
    for (const CornerId id : ring) {
      Edge& edge = edges_.emplace_back(Edge{.start = kit::on_ground(mesh.start(id) - origin_),
                                            .next = ring.after(id).value + shift,
                                            .previous = ring.before(id).value + shift,
                                            .face = face});
      const Corner& corner = mesh.corners[id];
      const std::uint32_t other = face_of(corner.neighbour, request.polygons);
      if (other == faces_.size() || faces_[face].rate + faces_[other].rate == infinity) continue;
      edge.twin = faces_[other].first_edge + corner.twin.value -
                  mesh.polygons[corner.neighbour].corners.first.value;
    }
  }
}

void VisibilityGraph::add_node(Vec2 place) {
  nodes_.push_back({.place = place, .first_seat = count_of(seats_)});
}

void VisibilityGraph::seat_last_node(std::uint32_t face) {
  if (face == faces_.size() || faces_[face].rate == infinity) return;
  seats_.push_back({count_of(nodes_) - 1, face, faces_[face].first_seat});
  faces_[face].first_seat = count_of(seats_) - 1;
}

// Each fan of faces round a vertex is a node of its own, since no way passes through a pinch. The
// fans that start at a wall come first, so the others are closed.
void VisibilityGraph::add_bends_at_vertices() {
  std::vector<bool> is_done(edges_.size());
  for (const bool at_walls : {true, false}) {
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
      if (is_done[edge] || (edges_[edge].twin == none) != at_walls) continue;
      add_bend_if_any(edge, is_done);
    }
  }
}

void VisibilityGraph::add_bend_if_any(std::uint32_t first_edge, std::vector<bool>& is_done) {
  const Edge& first = edges_[first_edge];
  kit::Cone walls{normalized(edges_[first.next].start - first.start)};
  bool is_reflex = false;
  bool has_two_rates = false;
  std::uint32_t size = 0;
  const auto after = [this](std::uint32_t edge) { return edges_[edges_[edge].previous].twin; };
  for (std::uint32_t edge = first_edge; edge != none && !is_done[edge]; edge = after(edge)) {
    is_done[edge] = true;
    walls.left = normalized(edges_[edges_[edge].previous].start - first.start);
    is_reflex |= first.twin == none && !(cross(walls.right, walls.left) > straight);
    has_two_rates |= faces_[edges_[edge].face].rate != faces_[first.face].rate;
    ++size;
  }
  if (!is_reflex && !has_two_rates) return;
  add_node(first.start);
  if (!has_two_rates) nodes_.back().walls = walls;
  for (std::uint32_t edge = first_edge; size > 0; edge = after(edge), --size) {
    seat_last_node(edges_[edge].face);
  }
}

void VisibilityGraph::add_bends_between_rates(double spacing) {
  for (const Edge& edge : edges_) {
    if (edge.twin == none || faces_[edge.face].rate >= faces_[edges_[edge.twin].face].rate)
      continue;
    const Vec2 along = edges_[edge.next].start - edge.start;
    const auto parts =
        static_cast<int>(std::clamp<double>(norm(along) / spacing + 1, 2, most_bends_on_an_edge));
    for (int part = 1; part < parts; ++part) {
      add_node(edge.start + along * (static_cast<double>(part) / parts));
      seat_last_node(edge.face);
      seat_last_node(edges_[edge.twin].face);
    }
  }
}

bool VisibilityGraph::is_clear(const Edge& edge) const {
  return edge.twin != none && faces_[edges_[edge.twin].face].rate == faces_[edge.face].rate;
}

void VisibilityGraph::look_round(std::uint32_t node) {
  const Vec2 eye = nodes_[node].place;
  nodes_[node].first_arc = count_of(arcs_);
  beams_.clear();
  for (std::uint32_t own = nodes_[node].first_seat; own < seats_.size() && seats_[own].node == node;
       ++own) {
    const Face& face = faces_[seats_[own].face];
    for (std::uint32_t seat = face.first_seat; seat != none; seat = seats_[seat].next_in_face) {
      add_arc(node, seats_[seat].node, face.rate);
    }
    for (const Edge& edge : std::span(&edges_[face.first_edge], face.last_edge - face.first_edge)) {
      const kit::Cone cone{edge.start - eye, edges_[edge.next].start - eye};
      if (is_clear(edge) && cross(cone.right, cone.left) > 0) beams_.push_back({edge.twin, cone});
    }
  }
  // Among folded polygons a beam could go round for ever.
  for (std::size_t steps = 16 * edges_.size(); steps > 0 && !beams_.empty(); --steps) {
    const Beam beam = beams_.back();
    beams_.pop_back();
    shine(node, beam);
  }
  nodes_[node].last_arc = count_of(arcs_);
}

void VisibilityGraph::shine(std::uint32_t node, Beam beam) {
  const Vec2 eye = nodes_[node].place;
  const Face& face = faces_[edges_[beam.entry].face];
  for (std::uint32_t seat = face.first_seat; seat != none; seat = seats_[seat].next_in_face) {
    const std::uint32_t other = seats_[seat].node;
    if (beam.cone.holds(nodes_[other].place - eye, epsilon_)) add_arc(node, other, face.rate);
  }
  for (std::uint32_t id = edges_[beam.entry].next; id != beam.entry; id = edges_[id].next) {
    const Edge& edge = edges_[id];
    kit::Cone cone{edge.start - eye, edges_[edge.next].start - eye};
    if (!is_clear(edge) || !(cross(cone.right, cone.left) > 0)) continue;
    if (cross(beam.cone.right, cone.right) < 0) cone.right = beam.cone.right;
    if (cross(beam.cone.left, cone.left) > 0) cone.left = beam.cone.left;
    if (cross(cone.right, cone.left) > 0) beams_.push_back({edge.twin, cone});
  }
}

void VisibilityGraph::add_arc(std::uint32_t from, std::uint32_t to, double rate) {
  const Vec2 way = nodes_[to].place - nodes_[from].place;
  if (to == from || !nodes_[from].is_tangent(way) || !nodes_[to].is_tangent(way)) return;
  const double cost = rate * norm(way);
  std::uint32_t& known = last_arc_to_[to];
  if (known != none && known >= nodes_[from].first_arc) {
    arcs_[known].cost = std::min(arcs_[known].cost, cost);
  } else {
    known = count_of(arcs_);
    arcs_.push_back({to, cost});
  }
}

// A* or, with no estimate, Dijkstra's algorithm. No walk needs to lead on from another of the
// points, so those are only expanded for their jumps.
template <class Estimate>
void VisibilityGraph::search(const Trip& trip, const Estimate& estimate) {
  costs_.assign(nodes_.size(), infinity);
  parents_.assign(nodes_.size(), none);
  is_settled_.assign(nodes_.size(), 0);
  open_.clear();
  const auto reach = [&](std::uint32_t node, std::uint32_t parent, double cost) {
    if (!(cost < costs_[node]) || is_settled_[node] != 0) return;
    costs_[node] = cost;
    parents_[node] = parent;
    const bool leads_on = node >= point_count_ || parent == none || !trip.jumps.empty();
    if (leads_on) open_.push(cost + estimate(node), node);
  };
  const std::uint32_t seat = nodes_[trip.from].first_seat;
  if (seat < seats_.size() && seats_[seat].node == trip.from) reach(trip.from, none, 0);
  const auto best = [&] { return trip.to == none ? infinity : costs_[trip.to]; };
  while (!open_.empty() && open_.lowest_key() < std::min(trip.to_beat, best())) {
    const std::uint32_t node = open_.pop();
    if (std::exchange(is_settled_[node], 1) != 0) continue;
    if (nodes_[node].first_arc == none) look_round(node);
    for (std::uint32_t arc = nodes_[node].first_arc; arc < nodes_[node].last_arc; ++arc) {
      reach(arcs_[arc].node, node, costs_[node] + arcs_[arc].cost);
    }
    if (node >= point_count_) continue;
    for (const Jump& jump : std::ranges::equal_range(trip.jumps, node, {}, &Jump::from)) {
      reach(jump.to, node, costs_[node] + jump.cost);
    }
  }
}

std::span<const double> VisibilityGraph::costs_from(std::size_t point) {
  search({static_cast<std::uint32_t>(point), none}, [](std::uint32_t) { return 0.0; });
  return std::span(costs_).first(point_count_);
}

std::vector<VisibilityGraph::Bend> VisibilityGraph::cheapest_way(const Trip& trip) {
  search(trip, [&](std::uint32_t node) {
    return trip.least_rate * norm(nodes_[node].place - nodes_[trip.to].place);
  });
  std::vector<Bend> way;
  if (!(costs_[trip.to] < trip.to_beat)) return way;
  for (std::uint32_t node = trip.to; node != none; node = parents_[node]) {
    const auto [x, z] = nodes_[node].place;
    Bend& bend = way.emplace_back(
        Bend{{origin_ + Vec3{x, 0, z}, polygons_[seats_[nodes_[node].first_seat].face]}});
    for (const Jump& jump : std::ranges::equal_range(trip.jumps, parents_[node], {}, &Jump::from)) {
      if (jump.to == node && costs_[jump.from] + jump.cost == costs_[node]) bend.jump = &jump;
    }
  }
  std::ranges::reverse(way);
  return way;
}

MeshPoint just_inside(const MeshPoint& point, const MeshQueries& queries) {
  if (!point.polygon.valid()) return point;
  Vec3 inside = lerp(point.position, queries.mesh().centre(point.polygon), 1.0 / 2048);
  inside.y = queries.height(point.polygon, inside);
  return {inside, point.polygon};
}

}  // namespace navkiln
