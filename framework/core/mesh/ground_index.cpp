#include "ground_index.hpp"

namespace navkiln {

Bounds Source::box() const {
  Bounds box;
  for (const CornerId edge : mesh.polygons[polygon].corners) box.add(mesh.start(edge));
  for (const auto& triangle : mesh.surface.triangles[triangles()]) {
    for (const PointId point : triangle) box.add(mesh.surface.points[point]);
  }
  return box;
}

BoxTree polygon_tree(const NavMesh& mesh) {
  std::vector<Bounds> boxes;
  boxes.reserve(mesh.polygons.size());
  for (const PolygonId polygon : mesh.polygons.ids()) boxes.push_back(Source{mesh, polygon}.box());
  return BoxTree(boxes);
}

}  // namespace navkiln
