#pragma once

#include <cstdint>
#include <map>
#include <navkiln/agent.hpp>
#include <navkiln/area.hpp>
#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>
#include <navkiln/kit/geometry/rings.hpp>
#include <navkiln/link.hpp>
#include <navkiln/surface.hpp>
#include <navkiln/tile.hpp>
#include <navkiln/wall_panels.hpp>
#include <string>
#include <vector>

namespace navkiln {

using IslandId = Id<struct IslandTag>;

// A polygon's corner, and the edge from it to the next corner. An edge with a neighbour is a
// portal.
struct Corner {
  VertexId vertex;
  VertexId next_vertex;
  PolygonId neighbour;  // none at a wall
  CornerId twin;        // the same edge in the neighbour, which runs the other way
};

struct Polygon {
  IdRange<CornerId> corners;  // counter-clockwise seen from above
  IslandId island;            // an island is what edges connect
  Area area = Area::ground;
};

// The mean of a polygon's corners.
template <class Mesh>
Vec3 centre_of(const Mesh& mesh, PolygonId polygon) {
  const IdRange<CornerId> edges = mesh.polygons[polygon].corners;
  const Vec3 first = mesh.start(edges.first);
  Vec3 offset;
  for (const CornerId edge : edges) offset = offset + (mesh.start(edge) - first);
  return first + offset * (1.0 / edges.size());
}

// A finished mesh for one agent, in world coordinates with Y up.
//  1. Every polygon is convex seen from above, faces up and has area. Straight corners are allowed.
//  2. Polygons meet edge to edge: a neighbour has the same two vertices.
//  3. Only edges connect. Nothing passes through a vertex at which two fans of polygons touch.
//  4. Polygons of one storey do not overlap. Storeys may lie above each other.
//  5. Detail triangles cover their polygon, and meet the neighbour's within `height_tolerance`.
struct NavMesh {
  Agent agent;
  Table<VertexId, Vec3> vertices;
  Table<CornerId, Corner> corners;
  Table<PolygonId, Polygon> polygons;
  Surface surface;
  double height_tolerance = 0;
  std::uint32_t island_count = 0;
  std::vector<std::string> area_names{"ground"};
  std::map<std::string, Table<PolygonId, double>> attributes;  // such as "cover"; 0 where not set
  Grid grid;                    // the level's cells: a 2D map's own, or else those of the voxels
  std::vector<Link> links;      // their area types, with their tags, are among `area_names`
  std::vector<Tags> area_tags;  // beside `area_names`, as far as any has tags
  double grid_yaw = 0;          // of a 2D map's cells about `grid.origin`, as `GridMap::yaw`
  WallPanels walls;             // the level's, if it was baked

  // The ends of a corner's edge. Leaving a polygon through it, `start` is on the right.
  [[nodiscard]] Vec3 start(CornerId edge) const { return vertices[corners[edge].vertex]; }
  [[nodiscard]] Vec3 end(CornerId edge) const { return vertices[corners[edge].next_vertex]; }

  [[nodiscard]] const std::string& area_name(PolygonId polygon) const {
    return area_names[static_cast<std::size_t>(polygons[polygon].area)];
  }
  [[nodiscard]] const Tags& tags(PolygonId polygon) const {
    return tags_of(area_tags, polygons[polygon].area);
  }

  // Finds an area type with those tags, or adds it. `Area::blocked` if it would be the 256th.
  Area add_area(const std::string& name, const Tags& tags = {}) {
    const Area known = find_area(area_names, area_tags, name, tags);
    if (known != Area::blocked) return known;
    if (!tags.empty()) add_area(name);
    if (area_names.size() >= static_cast<std::size_t>(Area::blocked)) return Area::blocked;
    area_names.push_back(name);
    if (!tags.empty()) {
      area_tags.resize(area_names.size());
      area_tags.back() = tags;
    }
    return static_cast<Area>(area_names.size() - 1);
  }

  [[nodiscard]] double ground_area(PolygonId polygon) const {
    return kit::signed_area(kit::ring_of(*this, polygon));
  }
  [[nodiscard]] Vec3 centre(PolygonId polygon) const { return centre_of(*this, polygon); }
};

}  // namespace navkiln
