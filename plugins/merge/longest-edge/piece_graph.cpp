#include "piece_graph.hpp"

namespace navkiln::merging {

std::vector<Parameter> JoinRules::schema() {
  return {{.name = "max_corners",
           .default_value = std::int64_t{12},
           .min = 3,
           .max = 1000,
           .help = "The most corners of a joined polygon. Stitching tiles may add straight ones"},
          {.name = "across_regions",
           .default_value = true,
           .help = "Also join pieces of different regions"}};
}

JoinRules::JoinRules(const Parameters& parameters)
    : max_corners(static_cast<std::uint32_t>(parameters.integer("max_corners"))),
      across_regions(parameters.flag("across_regions")) {}

PieceGraph::PieceGraph(const Polygons& polygons, JoinRules rules, Memory* memory)
    : polygons_(polygons),
      rules_(rules),
      edges_(polygons.corners.size(), memory),
      corner_count_(polygons.pieces.size(), memory),
      inner_edges_(memory) {
  for (const PolygonId piece : polygons.pieces.ids()) {
    const IdRange<CornerId> ring = polygons.pieces[piece].corners;
    corner_count_[piece] = ring.size();
    for (const CornerId edge : ring)
      edges_[edge] = {ring.before(edge), ring.after(edge), {}, piece};
  }
  inner_edges_.reserve(edges_.size() / 2);
  find_twins(memory);
}

void PieceGraph::find_twins(Memory* memory) {
  // The edges that leave each vertex, as linked lists.
  Table<VertexId, CornerId> newest(polygons_.vertices.size(), memory);
  Table<CornerId, CornerId> older(edges_.size(), memory);
  for (const Piece& piece : polygons_.pieces) {
    for (const CornerId edge : piece.corners) {
      const VertexId start = polygons_.corners[edge];
      CornerId back = newest[polygons_.corners[edges_[edge].after]];
      while (back.valid() && polygons_.corners[edges_[back].after] != start) back = older[back];
      if (back.valid() && !edges_[back].twin.valid()) {
        edges_[edge].twin = back;
        edges_[back].twin = edge;
        inner_edges_.push_back(edge);
      }
      older[edge] = newest[start];
      newest[start] = edge;
    }
  }
}

bool PieceGraph::stays_convex_at_start(CornerId edge) const {
  const Vec3 before = polygons_.position(edges_[edge].before);
  const Vec3 corner = polygons_.position(edge);
  const Vec3 after = polygons_.position(edges_[edges_[edges_[edge].twin].after].after);
  const double bend = turn(before, corner, after);
  return bend > 0 || (bend == 0 && ground_dot(corner - before, after - corner) > 0);
}

bool PieceGraph::can_join(CornerId edge) const {
  const PolygonId one = edges_[edge].piece;
  const PolygonId other = edges_[edges_[edge].twin].piece;
  return one != other && polygons_.pieces[one].area == polygons_.pieces[other].area &&
         (rules_.across_regions ||
          polygons_.pieces[one].region == polygons_.pieces[other].region) &&
         corner_count_[one] + corner_count_[other] - 2 <= rules_.max_corners &&
         stays_convex_at_start(edge) && stays_convex_at_start(edges_[edge].twin);
}

void PieceGraph::join(CornerId edge) {
  const CornerId twin = edges_[edge].twin;
  const PolygonId kept = edges_[edge].piece;
  corner_count_[kept] += corner_count_[edges_[twin].piece] - 2;
  for (CornerId at = edges_[twin].after; at != twin; at = edges_[at].after) edges_[at].piece = kept;
  for (const auto& [gone, opposite] : {std::pair(edge, twin), std::pair(twin, edge)}) {
    edges_[edges_[gone].before].after = edges_[opposite].after;
    edges_[edges_[opposite].after].before = edges_[gone].before;
    edges_[gone].piece = {};
  }
}

Polygons PieceGraph::joined(Memory* memory) const {
  Polygons result(polygons_.vertices, memory);
  Table<PolygonId, std::uint8_t> written(polygons_.pieces.size(), 0, memory);
  Array<VertexId> ring(memory);
  ring.reserve(rules_.max_corners);
  result.corners.reserve(edges_.size());
  result.pieces.reserve(polygons_.pieces.size());
  for (const CornerId first : edges_.ids()) {
    const PolygonId piece = edges_[first].piece;
    if (!piece.valid() || written[piece] != 0) continue;
    written[piece] = 1;
    ring.clear();
    for (CornerId at = first; ring.size() < corner_count_[piece]; at = edges_[at].after) {
      ring.push_back(polygons_.corners[at]);
    }
    result.add(ring, polygons_.pieces[piece].region, polygons_.pieces[piece].area);
  }
  return result;
}

}  // namespace navkiln::merging
