#include "ground.hpp"

#include <algorithm>
#include <navkiln/kit/geometry/rings.hpp>
#include <stdexcept>

namespace navkiln::decomposition {

bool Ground::walk(const MeshPoint& from, const MeshPoint& to, Corridor* crossed) const {
  static const AreaCosts any_area{
      .of_area = std::vector<double>(static_cast<std::size_t>(Area::blocked), 1)};
  return queries_.walk_straight(from, to, any_area, crossed).has_value();
}

MeshPoint Ground::middle_of(const MeshPoint& from, const MeshPoint& to) const {
  Corridor crossed;
  if (!walk(from, to, &crossed)) throw std::invalid_argument("a cut leaves the mesh");
  MeshPoint middle{lerp(from.position, to.position, 0.5), from.polygon};
  double deepest = kit::depth_inside(kit::ring_of(mesh_, from.polygon), middle.position);
  for (const CornerId portal : crossed) {
    const PolygonId polygon = mesh_.corners[portal].neighbour;
    const double depth = kit::depth_inside(kit::ring_of(mesh_, polygon), middle.position);
    if (depth > deepest) {
      deepest = depth;
      middle.polygon = polygon;
    }
  }
  middle.position.y = queries_.height(middle.polygon, middle.position);
  return middle;
}

MeshPoint Ground::after_edits(const MeshPoint& point) const {
  if (!mesh_.original->polygons.holds(point.polygon)) return point;
  MeshPoint found{.position = point.position};
  double deepest = -queries_.epsilon();
  for (const PolygonId piece : queries_.pieces(point.polygon)) {
    const double depth =
        piece == point.polygon ? 0 : kit::depth_inside(kit::ring_of(mesh_, piece), point.position);
    if (depth < deepest) continue;
    deepest = depth;
    found.polygon = piece;
  }
  return found;
}

CornerId Ground::wall_after(PolygonId polygon, CornerId wall) const {
  CornerId edge = mesh_.polygons[polygon].corners.after(wall);
  while (mesh_.corners[edge].twin.valid()) {
    const Corner& portal = mesh_.corners[edge];
    edge = mesh_.polygons[portal.neighbour].corners.after(portal.twin);
  }
  return edge;
}

}  // namespace navkiln::decomposition
