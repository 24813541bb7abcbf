#include "mesh_builder.hpp"

#include <algorithm>
#include <vector>

namespace navkiln {

PolygonId add_polygon(NavMesh& mesh, std::span<const VertexId> ring, Area area) {
  const CornerId first = mesh.corners.next_id();
  for (std::size_t i = 0; i < ring.size(); ++i) {
    mesh.corners.add({.vertex = ring[i], .next_vertex = ring[(i + 1) % ring.size()]});
  }
  return mesh.polygons.add({.corners = {first, mesh.corners.next_id()}, .area = area});
}

void connect_polygons(NavMesh& mesh, const std::vector<bool>& walls) {
  // The edges that leave each vertex, as linked lists.
  Table<VertexId, CornerId> newest(mesh.vertices.size());
  Table<CornerId, CornerId> older(mesh.corners.size());
  Table<CornerId, PolygonId> owner(mesh.corners.size());

  for (const PolygonId polygon : mesh.polygons.ids()) {
    for (const CornerId edge : mesh.polygons[polygon].corners) {
      Corner& corner = mesh.corners[edge];
      corner.neighbour = {};
      corner.twin = {};
      if (!walls.empty() && walls[edge.value]) continue;
      for (CornerId back = newest[corner.next_vertex]; back.valid(); back = older[back]) {
        Corner& other = mesh.corners[back];
        if (other.next_vertex != corner.vertex || other.twin.valid()) continue;
        corner.neighbour = owner[back];
        corner.twin = back;
        other.neighbour = polygon;
        other.twin = edge;
        break;
      }
      owner[edge] = polygon;
      older[edge] = newest[corner.vertex];
      newest[corner.vertex] = edge;
    }
  }
  label_islands(mesh);
}

void label_islands(NavMesh& mesh) {
  for (Polygon& polygon : mesh.polygons) polygon.island = {};
  mesh.island_count = 0;
  std::vector<PolygonId> open;
  for (const PolygonId seed : mesh.polygons.ids()) {
    if (mesh.polygons[seed].island.valid()) continue;
    const IslandId island(mesh.island_count++);
    mesh.polygons[seed].island = island;
    open.push_back(seed);
    while (!open.empty()) {
      const PolygonId polygon = open.back();
      open.pop_back();
      for (const Corner& corner : mesh.corners[mesh.polygons[polygon].corners]) {
        if (!corner.neighbour.valid() || mesh.polygons[corner.neighbour].island.valid()) continue;
        mesh.polygons[corner.neighbour].island = island;
        open.push_back(corner.neighbour);
      }
    }
  }
}

double farthest_coordinate(const NavMesh& mesh) {
  double farthest = 1;
  for (const Vec3& vertex : mesh.vertices) {
    farthest = std::max({farthest, std::abs(vertex.x), std::abs(vertex.z)});
  }
  return farthest;
}

double rounding_distance(const NavMesh& mesh) { return 1e-9 + farthest_coordinate(mesh) * 1e-14; }

}  // namespace navkiln
