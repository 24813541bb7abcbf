#include "edited_map.hpp"

#include <stdexcept>

#include "damage.hpp"
#include "ground.hpp"

namespace navkiln::decomposition {

EditedMap::EditedMap(const CellMap& map, const MeshQueries& version, ratio_split::SplitRules rules)
    : map_(map), version_(version), fresh_(map.cells().ids().last, map.cells().next_door()) {
  Damage damage = find_damage(map, version);
  replaced_ = std::move(damage.cells);
  if (replaced_.empty()) return;
  for (const CellId cell : fresh_.add(version, damage.boundary, rules)) {
    for (const DoorId id : fresh_[cell].doors) {
      if (fresh_[id].enters < fresh_.ids().first) redirected_[fresh_[id].back] = cell;
    }
  }
}

CellId EditedMap::cell_of(const MeshPoint& point) const {
  const CellId old = map_.cell_of({point.position, version_.origin(point.polygon)});
  if (!replaced_.contains(old)) return old;
  for (const CellId cell : fresh_.ids()) {
    if (holds(cell, point)) return cell;
  }
  throw std::logic_error("a point of the mesh is in no cell");
}

// The walk tells storeys apart, and the fans of a pinch vertex.
bool EditedMap::holds(CellId fresh, const MeshPoint& point) const {
  const IdRange<SideId> sides = fresh_[fresh].sides;
  for (const SideId side : sides) {
    const Vec3 a = fresh_[side].start.position;
    const Vec3 b = fresh_[sides.after(side)].start.position;
    const double inward = turn(a, b, point.position);
    if (inward < 0 && inward < -2 * version_.epsilon() * ground_distance(a, b)) return false;
  }
  const Ground ground(version_);
  const Side& side = fresh_[sides.first];
  if (side.door.valid()) return ground.walk(point, ground.after_edits(middle_of(side.door)));
  const Vec3 middle = lerp(side.start.position, version_.mesh().end(side.wall), 0.5);
  return ground.walk(point, {middle, side.start.polygon});
}

}  // namespace navkiln::decomposition
