#pragma once

#include <navkiln/mesh_set.hpp>
#include <string>
#include <vector>

namespace navkiln::test {

struct PolygonSketch {
  std::vector<Vec3> corners;  // counter-clockwise seen from above
  std::string area = "ground";
};

// A level rectangle.
PolygonSketch rectangle(double x0, double z0, double x1, double z1, double y = 0,
                        const std::string& area = "ground");

// A mesh made by hand. Equal corners become one vertex, and each polygon's detail is a fan.
NavMesh mesh_of(const std::vector<PolygonSketch>& polygons);

// That mesh as a set with no stored config.
MeshSet set_of(NavMesh mesh, Frame frame = {});

}  // namespace navkiln::test
