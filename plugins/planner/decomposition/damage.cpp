// An obstacle shows in a version as walls that the original lacks, and a cell is damaged if one of
// those touches it. So no obstacle reaches into a door between a damaged cell and another: that
// door is whole, or else gone with all of the cell behind it. What is left of the damaged cells is
// therefore bounded by the version's walls and by whole doors.

#include "damage.hpp"

#include <map>
#include <stdexcept>
#include <vector>

#include <navkiln/kit/geometry/rings.hpp>
#include "ground.hpp"

namespace navkiln::decomposition {
namespace {

struct Wall {
  PolygonId polygon;
  CornerId edge;
};

class DamageFinder {
 public:
  DamageFinder(const CellMap& map, const MeshQueries& version)
      : map_(map),
        cells_(map.cells()),
        version_(version),
        mesh_(version.mesh()),
        original_(*mesh_.original),
        ground_(version) {}

  Damage run() && {
    for (const PolygonId replaced : version_.replaced()) sort_walls_at(replaced);
    for (const Wall& wall : new_walls_) {
      mark_cells_along(wall);
      add_wall(wall);
    }
    for (const CellId cell : damage_.cells) {
      for (const SideId side : cells_[cell].sides) add_remains_of(cells_[side]);
    }
    for (const auto& [edge, corner] : corner_of_wall_) {
      const auto next = corner_of_wall_.find(ground_.wall_after(stretch(corner).polygon, edge));
      if (next != corner_of_wall_.end()) damage_.boundary.rings[corner].after = next->second;
    }
    for (const CellId cell : damage_.cells) {
      for (const SideId side : cells_[cell].sides) link_at_doors(cell, side);
    }
    for (const ratio_split::RingCorner& corner : damage_.boundary.rings) {
      if (!corner.after.valid()) throw std::logic_error("the edited cells have an open border");
    }
    return std::move(damage_);
  }

 private:
  [[nodiscard]] const Boundary::Stretch& stretch(CornerId corner) const {
    return damage_.boundary.stretches[corner];
  }
  [[nodiscard]] bool is_on(Vec3 point, Vec3 a, Vec3 b) const {
    return kit::ground_distance_to_segment(point, a, b) <= version_.epsilon();
  }

  // Tells the new walls in and round a replaced polygon from the remains of its old ones.
  void sort_walls_at(PolygonId replaced) {
    for (const PolygonId piece : version_.pieces(replaced)) {
      for (const CornerId edge : mesh_.polygons[piece].corners) {
        if (mesh_.corners[edge].neighbour.valid()) continue;
        const CornerId old = old_wall_under(edge, replaced);
        (old.valid() ? remains_[old] : new_walls_).push_back({piece, edge});
      }
    }
    for (const Corner& old : original_.corners[original_.polygons[replaced].corners]) {
      if (old.neighbour.valid() && is_whole(old.neighbour) &&
          !mesh_.corners[old.twin].neighbour.valid()) {
        new_walls_.push_back({old.neighbour, old.twin});
      }
    }
  }

  [[nodiscard]] bool is_whole(PolygonId original) const {
    const IdRange<PolygonId> pieces = version_.pieces(original);
    return !pieces.empty() && pieces.first == original;
  }

  [[nodiscard]] CornerId old_wall_under(CornerId wall, PolygonId replaced) const {
    const Vec3 start = mesh_.start(wall);
    const Vec3 end = mesh_.end(wall);
    for (const CornerId old : original_.polygons[replaced].corners) {
      const Vec3 a = original_.start(old);
      const Vec3 b = original_.end(old);
      if (!original_.corners[old].neighbour.valid() && is_on(start, a, b) && is_on(end, a, b) &&
          ground_dot(end - start, b - a) > 0) {
        return old;
      }
    }
    return {};
  }

  // Spreading through doors keeps to the wall's storey.
  void mark_cells_along(const Wall& wall) {
    const Vec3 a = mesh_.start(wall.edge);
    const Vec3 b = mesh_.end(wall.edge);
    const auto touches = [&](const Door& door) {
      return kit::segments_within(a, b, door.start, door.end, version_.epsilon());
    };
    std::vector<CellId> open{map_.cell_of({lerp(a, b, 0.5), version_.origin(wall.polygon)})};
    std::set<CellId> reached{open.front()};
    while (!open.empty()) {
      const CellId cell = open.back();
      open.pop_back();
      for (const DoorId id : cells_[cell].doors) {
        const Door& door = cells_[id];
        if (touches(door) && reached.insert(door.enters).second) open.push_back(door.enters);
      }
    }
    damage_.cells.merge(reached);
  }

  void add_wall(const Wall& wall) {
    corner_of_wall_[wall.edge] = damage_.boundary.rings.add({.position = mesh_.start(wall.edge)});
    damage_.boundary.stretches.add({wall.polygon, wall.edge});
  }

  void add_remains_of(const Side& side) {
    if (side.wall.valid()) {
      if (is_whole(side.start.polygon)) remains_[side.wall] = {{side.start.polygon, side.wall}};
      for (const Wall& wall : remains_[side.wall]) add_wall(wall);
      return;
    }
    const Door& door = cells_[side.door];
    if (damage_.cells.contains(door.enters)) return;
    if (!ground_.after_edits(door.middle).polygon.valid()) return;
    corner_of_door_[side.door] = damage_.boundary.rings.add({.position = door.start});
    damage_.boundary.stretches.add({ground_.after_edits(side.start).polygon, {}, &door});
  }

  // Where a whole door meets a wall or another door, the boundary runs as the old cells did.
  void link_at_doors(CellId cell, SideId id) {
    const Side& side = cells_[id];
    if (is_inner(side)) return;
    const Side& next = side_after(cell, id);
    if (side.wall.valid() && next.wall.valid()) return;
    const CornerId from = stretch_at(side, next.start.position, &Corner::next_vertex);
    const CornerId to = stretch_at(next, next.start.position, &Corner::vertex);
    if (from.valid() && to.valid()) damage_.boundary.rings[from].after = to;
  }

  [[nodiscard]] bool is_inner(const Side& side) const {
    return side.door.valid() && damage_.cells.contains(cells_[side.door].enters);
  }

  // The next side round all the damaged cells together.
  [[nodiscard]] const Side& side_after(CellId cell, SideId id) const {
    id = cells_[cell].sides.after(id);
    while (is_inner(cells_[id])) {
      const Door& door = cells_[cells_[id].door];
      const IdRange<SideId> sides = cells_[door.enters].sides;
      for (id = sides.first; cells_[id].door != door.back;) id = id + 1;
      id = sides.after(id);
    }
    return cells_[id];
  }

  // What is left of a side, with that end at `point`. None if nothing is.
  [[nodiscard]] CornerId stretch_at(const Side& side, Vec3 point, VertexId Corner::* end) const {
    if (side.door.valid()) {
      const auto found = corner_of_door_.find(side.door);
      return found == corner_of_door_.end() ? CornerId() : found->second;
    }
    for (const Wall& wall : remains_.at(side.wall)) {
      if (same_ground(mesh_.vertices[mesh_.corners[wall.edge].*end], point)) {
        return corner_of_wall_.at(wall.edge);
      }
    }
    return {};
  }

  const CellMap& map_;
  const Cells& cells_;
  const MeshQueries& version_;
  const MeshView& mesh_;
  const NavMesh& original_;
  Ground ground_;
  Damage damage_;
  std::vector<Wall> new_walls_;
  std::map<CornerId, std::vector<Wall>> remains_;  // of the original's walls
  std::map<CornerId, CornerId> corner_of_wall_;    // in the boundary
  std::map<DoorId, CornerId> corner_of_door_;
};

}  // namespace

Damage find_damage(const CellMap& map, const MeshQueries& version) {
  return DamageFinder(map, version).run();
}

}  // namespace navkiln::decomposition
