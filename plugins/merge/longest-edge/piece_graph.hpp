#pragma once

#include <cstdint>
#include <navkiln/parameters.hpp>
#include <navkiln/polygons.hpp>
#include <vector>

namespace navkiln::merging {

// What may be joined. Every merge plugin offers these parameters.
struct JoinRules {
  std::uint32_t max_corners = 0;
  bool across_regions = false;

  static std::vector<Parameter> schema();
  explicit JoinRules(const Parameters& parameters);
};

// Convex pieces as linked edges, which can be taken out to join the pieces on their two sides.
// An edge goes by the id of the corner at which it starts.
class PieceGraph {
 public:
  PieceGraph(const Polygons& polygons, JoinRules rules, Memory* memory);

  // Each edge that lies between two pieces, once.
  [[nodiscard]] const Array<CornerId>& inner_edges() const { return inner_edges_; }

  [[nodiscard]] double length_squared(CornerId edge) const {
    return ground_distance_squared(polygons_.position(edge),
                                   polygons_.position(edges_[edge].after));
  }

  // The piece that an edge now belongs to. None if the edge is gone.
  [[nodiscard]] PolygonId piece(CornerId edge) const { return edges_[edge].piece; }
  [[nodiscard]] CornerId after(CornerId edge) const { return edges_[edge].after; }
  [[nodiscard]] CornerId twin(CornerId edge) const { return edges_[edge].twin; }

  // Whether the rules allow it, and the result is convex. Once false, it stays false.
  [[nodiscard]] bool can_join(CornerId edge) const;

  // The edge's piece takes in the one beyond it.
  void join(CornerId edge);

  [[nodiscard]] Polygons joined(Memory* memory) const;

 private:
  struct Edge {
    CornerId before;
    CornerId after;
    CornerId twin;
    PolygonId piece;  // none once the edge is gone
  };

  void find_twins(Memory* memory);
  [[nodiscard]] bool stays_convex_at_start(CornerId edge) const;

  const Polygons& polygons_;
  JoinRules rules_;
  Table<CornerId, Edge> edges_;
  Table<PolygonId, std::uint32_t> corner_count_;
  Array<CornerId> inner_edges_;
};

}  // namespace navkiln::merging
