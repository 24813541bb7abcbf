#pragma once

#include <navkiln/nav_mesh.hpp>
#include <span>
#include <vector>

namespace navkiln {

// A mesh with no polygons, links or walls, but the agent, grid, area types and attributes of
// `mesh`.
NavMesh empty_like(const NavMesh& mesh);

// Appends a polygon with no neighbours and no detail.
PolygonId add_polygon(NavMesh& mesh, std::span<const VertexId> ring, Area area);

// Works out neighbours and islands: two polygons are neighbours where they share two vertices in a
// row. Every vertex id must be in range. `walls`, by corner, marks edges that stay walls anyway.
void connect_polygons(NavMesh& mesh, const std::vector<bool>& walls = {});

struct IslandLabels {
  Table<PolygonId, IslandId> of_polygon;
  std::uint32_t count = 0;
};

// Works out the islands from the neighbours, numbered in the order of their first polygons.
IslandLabels find_islands(const NavMesh& mesh);
void label_islands(NavMesh& mesh);

// The largest X or Z of any vertex, without its sign, and at least 1.
double farthest_coordinate(const NavMesh& mesh);

// How close two points must be to count as one: a little over the rounding error of the
// coordinates. It is a power of two, and the same for all meshes within 186,000 of the origin.
double rounding_distance(const NavMesh& mesh);

// The same for the points of a box. It may be empty.
double rounding_within(const Bounds& box);

// The mesh with only the polygons that stay, and only the vertices and points that they use.
NavMesh without_polygons(const Table<PolygonId, std::uint8_t>& dropped, const NavMesh& mesh);

}  // namespace navkiln
