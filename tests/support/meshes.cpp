#include "support/meshes.hpp"

#include <map>
#include <tuple>

#include "mesh_builder.hpp"

namespace navkiln::test {
namespace {

// The fan is round the centre, so that straight corners give no empty triangles.
void add_fan(NavMesh& mesh, PolygonId polygon) {
  Surface& surface = mesh.surface;
  const PointId centre = surface.points.add(mesh.centre(polygon));
  const TriangleId first = surface.triangles.next_id();
  for (const CornerId edge : mesh.polygons[polygon].corners) {
    surface.triangles.add(
        {centre, surface.points.add(mesh.start(edge)), surface.points.add(mesh.end(edge))});
  }
  surface.of_polygon.add({first, surface.triangles.next_id()});
}

}  // namespace

PolygonSketch rectangle(double x0, double z0, double x1, double z1, double y,
                        const std::string& area) {
  return {{{x0, y, z0}, {x0, y, z1}, {x1, y, z1}, {x1, y, z0}}, area};
}

NavMesh mesh_of(const std::vector<PolygonSketch>& polygons) {
  NavMesh mesh;
  mesh.agent = {.name = "default", .radius = 0.5, .height = 2, .climb = 0.4, .slope = 45};
  mesh.height_tolerance = 0.1;
  std::map<std::tuple<double, double, double>, VertexId> known;
  for (const PolygonSketch& sketch : polygons) {
    std::vector<VertexId> ring;
    for (const Vec3& corner : sketch.corners) {
      VertexId& vertex = known[{corner.x, corner.y, corner.z}];
      if (!vertex.valid()) vertex = mesh.vertices.add(corner);
      ring.push_back(vertex);
    }
    if (find_area(mesh.area_names, sketch.area) == Area::blocked) {
      mesh.area_names.push_back(sketch.area);
    }
    add_fan(mesh, add_polygon(mesh, ring, find_area(mesh.area_names, sketch.area)));
  }
  connect_polygons(mesh);
  return mesh;
}

MeshSet set_of(NavMesh mesh, Frame frame) {
  return {.meshes = {std::make_shared<const NavMesh>(std::move(mesh))}, .frame = frame};
}

}  // namespace navkiln::test
