#pragma once

#include <navkiln/kit/geometry/bounds.hpp>
#include <navkiln/nav_mesh.hpp>
#include <optional>

namespace navkiln {

// The height of a mesh that is too low to have storeys. A point on one needs only two coordinates.
inline std::optional<double> height_if_flat(const NavMesh& mesh) {
  const Bounds bounds = kit::bounds_of(mesh.vertices);
  if (bounds.empty()) return 0;
  if (bounds.size().y > mesh.agent.height / 2) return std::nullopt;
  return (bounds.low.y + bounds.high.y) / 2;
}

}  // namespace navkiln
