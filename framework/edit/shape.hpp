#pragma once

#include <navkiln/nav_mesh.hpp>
#include <navkiln/scene.hpp>
#include <vector>

#include "convex_stages.hpp"

namespace navkiln::carving {

// All ground on one side of a line.
struct HalfPlane {
  Vec3 outward;  // level, and of unit length
  double offset = 0;

  // Negative inside.
  [[nodiscard]] double distance_to(Vec3 point) const { return ground_dot(outward, point) - offset; }
};

// A convex part of what a volume does to one agent's mesh.
struct Shape {
  std::vector<HalfPlane> sides;
  Bounds bounds;  // its heights are those of the floors that it changes
  Area area = Area::blocked;
};

// The parts of a volume, which overlap. An obstacle's are grown by the agent's radius. Throws
// `Error` for a bad volume.
std::vector<Shape> shapes_of(const Volume& volume, Area area, const NavMesh& mesh,
                             const ConvexStages& stages, Context& context);

}  // namespace navkiln::carving
