#include "mesh_builder.hpp"

#include <algorithm>
#include <vector>

namespace navkiln {

NavMesh empty_like(const NavMesh& mesh) {
  NavMesh empty{.agent = mesh.agent,
                .height_tolerance = mesh.height_tolerance,
                .area_names = mesh.area_names,
                .grid = mesh.grid,
                .area_tags = mesh.area_tags,
                .grid_yaw = mesh.grid_yaw};
  for (const auto& [name, values] : mesh.attributes) empty.attributes[name];
  return empty;
}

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

IslandLabels find_islands(const NavMesh& mesh) {
  IslandLabels islands{Table<PolygonId, IslandId>(mesh.polygons.size())};
  std::vector<PolygonId> open;
  for (const PolygonId seed : mesh.polygons.ids()) {
    if (islands.of_polygon[seed].valid()) continue;
    const IslandId island(islands.count++);
    islands.of_polygon[seed] = island;
    open.push_back(seed);
    while (!open.empty()) {
      const PolygonId polygon = open.back();
      open.pop_back();
      for (const Corner& corner : mesh.corners[mesh.polygons[polygon].corners]) {
        if (!corner.neighbour.valid() || islands.of_polygon[corner.neighbour].valid()) continue;
        islands.of_polygon[corner.neighbour] = island;
        open.push_back(corner.neighbour);
      }
    }
  }
  return islands;
}

void label_islands(NavMesh& mesh) {
  const IslandLabels islands = find_islands(mesh);
  mesh.island_count = islands.count;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    mesh.polygons[polygon].island = islands.of_polygon[polygon];
  }
}

double farthest_coordinate(const NavMesh& mesh) {
  double farthest = 1;
  for (const Vec3& vertex : mesh.vertices) {
    farthest = std::max({farthest, std::abs(vertex.x), std::abs(vertex.z)});
  }
  return farthest;
}

double rounding_distance(const NavMesh& mesh) {
  return rounding_within({{}, {farthest_coordinate(mesh), 0, 0}});
}

double rounding_within(const Bounds& box) {
  constexpr double least = 0x1p-29;
  const double error = 1e-14 * std::max({-box.low.x, -box.low.z, box.high.x, box.high.z});
  if (error <= least) return least;
  int exponent = 0;
  return std::frexp(error, &exponent) == 0.5 ? error : std::ldexp(1.0, exponent);
}

NavMesh without_polygons(const Table<PolygonId, std::uint8_t>& dropped, const NavMesh& mesh) {
  NavMesh result = empty_like(mesh);
  result.links = mesh.links;
  result.walls = mesh.walls;
  Table<VertexId, VertexId> new_vertex(mesh.vertices.size());
  Table<PointId, PointId> new_point(mesh.surface.points.size());
  const auto renumber = [](auto id, auto& new_ids, const auto& old_table, auto& new_table) {
    if (!new_ids[id].valid()) new_ids[id] = new_table.add(old_table[id]);
    return new_ids[id];
  };

  std::vector<VertexId> ring;
  std::vector<bool> walls;
  for (const PolygonId polygon : mesh.polygons.ids()) {
    if (dropped[polygon] != 0) continue;
    ring.clear();
    for (const Corner& corner : mesh.corners[mesh.polygons[polygon].corners]) {
      ring.push_back(renumber(corner.vertex, new_vertex, mesh.vertices, result.vertices));
      walls.push_back(!corner.neighbour.valid());
    }
    add_polygon(result, ring, mesh.polygons[polygon].area);
    const TriangleId first = result.surface.triangles.next_id();
    for (auto triangle : mesh.surface.triangles[mesh.surface.of_polygon[polygon]]) {
      for (PointId& point : triangle) {
        point = renumber(point, new_point, mesh.surface.points, result.surface.points);
      }
      result.surface.triangles.add(triangle);
    }
    result.surface.of_polygon.add({first, result.surface.triangles.next_id()});
    for (const auto& [name, values] : mesh.attributes) result.attributes[name].add(values[polygon]);
  }
  connect_polygons(result, walls);
  return result;
}

}  // namespace navkiln
