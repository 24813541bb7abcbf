#include "perimeter.hpp"

namespace navkiln::carving {

Perimeter::Perimeter(const MeshView& mesh, PolygonId polygon) {
  sides.reserve(mesh.polygons[polygon].corners.size());
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    Side side{.start = {mesh.start(edge), mesh.corners[edge].vertex},
              .seam = Seam::along(mesh, edge),
              .ruler = ruler_of(mesh.start(edge), mesh.end(edge))};
    (runs_with_ruler(mesh.start(edge), mesh.end(edge)) ? side.to : side.from) = side.ruler.last;
    sides.push_back(side);
    bounds.add(mesh.start(edge));
  }
}

}  // namespace navkiln::carving
