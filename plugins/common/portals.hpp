#pragma once

#include <navkiln/nav_mesh.hpp>

namespace navkiln::kit {

template <class Mesh>
Vec3 middle_of(const Mesh& mesh, CornerId edge) {
  return lerp(mesh.start(edge), mesh.end(edge), 0.5);
}

}  // namespace navkiln::kit
