#include "cell_map.hpp"

#include <stdexcept>

#include <navkiln/kit/geometry/segments.hpp>
#include "ground.hpp"

namespace navkiln::decomposition {

CellMap::CellMap(const MeshQueries& queries, ratio_split::SplitRules rules, Context& context)
    : queries_(queries), mesh_(*queries.mesh().original), cell_at_centre_(mesh_.polygons.size()) {
  Table<IslandId, std::vector<PolygonId>> islands(mesh_.island_count);
  for (const PolygonId id : mesh_.polygons.ids()) islands[mesh_.polygons[id].island].push_back(id);
  Table<CornerId, CornerId> ring_corners(mesh_.corners.size());
  for (const std::vector<PolygonId>& island : islands) {
    context.stop_if_cancelled();
    place_island(cells_.add(queries, boundary_of(island, ring_corners), rules));
  }
  context.count("cells", cells_.ids().size());
}

// `ring_corners` is working memory, with a place for each edge of the mesh.
Boundary CellMap::boundary_of(std::span<const PolygonId> island,
                              Table<CornerId, CornerId>& ring_corners) const {
  const Ground ground(queries_);
  Boundary boundary;
  for (const PolygonId polygon : island) {
    for (const CornerId edge : mesh_.polygons[polygon].corners) {
      if (mesh_.corners[edge].twin.valid()) continue;
      ring_corners[edge] =
          boundary.rings.add({mesh_.start(edge), ground.wall_after(polygon, edge)});
      boundary.stretches.add({polygon, edge});
    }
  }
  for (ratio_split::RingCorner& corner : boundary.rings) corner.after = ring_corners[corner.after];
  return boundary;
}

// The middle of a wall is in a known cell, and in a known polygon.
void CellMap::place_island(IdRange<CellId> cells) {
  for (const CellId cell : cells) {
    for (const SideId id : cells_[cell].sides) {
      const Side& side = cells_[id];
      if (!side.wall.valid()) continue;
      const PolygonId polygon = side.start.polygon;
      place_polygons(polygon,
                     follow(cell, kit::middle_of(mesh_, side.wall), mesh_.centre(polygon)));
      return;
    }
  }
}

// Spreads over an island from a polygon whose centre is in `cell`.
void CellMap::place_polygons(PolygonId first, CellId cell) {
  cell_at_centre_[first] = cell;
  for (std::vector<PolygonId> open{first}; !open.empty();) {
    const PolygonId polygon = open.back();
    open.pop_back();
    for (const CornerId edge : mesh_.polygons[polygon].corners) {
      const PolygonId next = mesh_.corners[edge].neighbour;
      if (!next.valid() || cell_at_centre_[next].valid()) continue;
      const Vec3 middle = kit::middle_of(mesh_, edge);
      cell_at_centre_[next] = follow(cell_of({middle, polygon}), middle, mesh_.centre(next));
      open.push_back(next);
    }
  }
}

CellId CellMap::cell_of(const MeshPoint& point) const {
  return follow(cell_at_centre_[point.polygon], mesh_.centre(point.polygon), point.position);
}

CellId CellMap::follow(CellId cell, Vec3 from, Vec3 to) const {
  const double epsilon = queries_.epsilon();
  const auto is_crossed = [&](const Door& door) {
    return turn(from, to, door.start) <= 0 && turn(from, to, door.end) >= 0 &&
           turn(door.start, door.end, to) < -epsilon * ground_distance(door.start, door.end);
  };
  // A line enters no cell twice, unless a door is too narrow to have a direction.
  std::uint32_t not_entered = cells_.ids().size();
  for (IdRange<DoorId> left = cells_[cell].doors; !left.empty();) {
    const Door& door = cells_[DoorId(left.first.value++)];
    if (!is_crossed(door)) continue;
    if (--not_entered == 0) throw std::logic_error("a straight walk goes round in circles");
    cell = door.enters;
    left = cells_[cell].doors;
  }
  return cell;
}

}  // namespace navkiln::decomposition
