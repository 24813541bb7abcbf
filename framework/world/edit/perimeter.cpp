#include "perimeter.hpp"

namespace navkiln::carving {

Perimeter::Perimeter(const NavMesh& mesh, PolygonId polygon, const Precision& precision) {
  sides.reserve(mesh.polygons[polygon].corners.size());
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    Side side{.start = {mesh.start(edge), mesh.corners[edge].vertex},
              .seam = Seam::along(mesh, edge),
              .ruler = ruler_of(mesh, edge, precision)};
    (runs_with_ruler(mesh.corners[edge]) ? side.to : side.from) = side.ruler.last;
    sides.push_back(side);
    bounds.add(mesh.start(edge));
  }
}

}  // namespace navkiln::carving
