#include "query.hpp"

#include <fmt/core.h>

namespace navkiln {
namespace {

const Version& pin_newest(const Timeline& timeline, Workspace& workspace) {
  timeline.refresh(workspace.pin);
  return *workspace.pin;
}

}  // namespace

Query::Query(const Timeline& timeline, const std::optional<Snap>& own_snap, QueryFilter own_filter,
             Workspace& own_workspace)
    : shared_state(timeline.shared_state()),
      workspace(own_workspace),
      version(pin_newest(timeline, workspace)),
      mesh(version.mesh()),
      view(mesh.mesh()),
      filter(own_filter),
      costs(version.cost_table().with(filter, workspace.costs)),
      snap(valid_snap(own_snap.value_or(shared_state.snap))) {}

std::optional<SnappedPoint> Query::snapped(const GivenPoint& point, std::string_view role,
                                           const SnapRules& rules) const {
  const Vec3 position = turned(point.position, role);
  return point.polygon.valid() ? mesh.resume({position, point.polygon}, rules)
                               : mesh.snap(position, rules);
}

void Query::list_sides(const SnappedPoint& snapped, std::vector<MeshPoint>& sides) const {
  if (snapped.keeps_side) {
    sides.assign(1, snapped);
  } else {
    mesh.list_sides(snapped, costs, sides);
  }
}

SurfacePoint Query::answer(const MeshPoint& point) const {
  const PolygonId origin = mesh.origin(point.polygon);
  return {{shared_state.frame.to_level(point.position), point.polygon},
          mesh.island(point.polygon),
          view.area_name(point.polygon),
          version.number(),
          view.tags(point.polygon),
          view.original->polygons.holds(origin) ? origin : PolygonId()};
}

Snap valid_snap(Snap snap) {
  if (snap.across >= 0 && snap.height >= 0) return snap;
  throw Error(fmt::format("the snap is {} across and {} in height", snap.across, snap.height),
              "both must be numbers, and not negative");
}

Vec3 turned_point(Frame frame, Vec3 point, std::string_view role) {
  if (is_finite(point)) return frame.from_level(point);
  throw Error(fmt::format("the {} is {},{},{}", role, point.x, point.y, point.z),
              "each coordinate must be a finite number");
}

void require_radius(double radius) {
  if (radius >= 0) return;
  throw Error(fmt::format("the radius is {}", radius), "give a number of 0 or more");
}

}  // namespace navkiln
