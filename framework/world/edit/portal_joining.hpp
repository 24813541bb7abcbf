#pragma once

#include "tiled_ground.hpp"

namespace navkiln::carving {

// Joins the edges of laid tiles to the rest of the ground, and parts them again. It also counts the
// corners at each vertex, since tiles that are joined share vertices.
class PortalJoiner {
 public:
  // `before` is the ground from which `tables` were copied, and `old_users` are its `users`.
  PortalJoiner(GroundTables& tables, const MeshLookup& before,
               Paged<VertexId, std::uint32_t> old_users, Memory* memory);

  // Makes gaps of polygons, and walls of the edges that led into them.
  void lift(std::span<const PolygonId> polygons);

  // Joins an edge to a wall that has the same ends the other way round, if there is one.
  void join(PolygonId polygon, CornerId edge);

  Array<PolygonId> altered;  // those whose corners it has changed; some are listed twice
  Array<VertexId> unused;    // the tiles' vertices that have lost their last corner

 private:
  // A polygon's corner, and the edge from it.
  struct Edge {
    PolygonId polygon;
    CornerId corner;
  };

  [[nodiscard]] Edge wall_between(Vec3 start, Vec3 end) const;
  [[nodiscard]] Vec3 start_of(Edge edge) const;
  [[nodiscard]] Edge after(Edge edge) const;
  [[nodiscard]] bool is_old(VertexId vertex) const;
  void weld(Edge one, Edge other);
  void move_fan(Edge start, VertexId vertex);
  void release(VertexId vertex);

  GroundTables& tables_;
  const NavMesh& original_;
  const MeshLookup& before_;
  Paged<VertexId, std::uint32_t> old_users_;
  Array<Edge> bared_;  // the walls that `lift` has made, in the order of their starts
  GroundIndex index_;
};

}  // namespace navkiln::carving
