#pragma once

#include <navkiln/nav_mesh.hpp>
#include <navkiln/scene.hpp>
#include <span>
#include <vector>

#include "budget.hpp"
#include "convex_stages.hpp"

namespace navkiln::carving {

// All ground on one side of a line.
struct HalfPlane {
  Vec3 outward;  // level, and of unit length
  double offset = 0;

  // Negative inside.
  [[nodiscard]] double distance_to(Vec3 point) const { return ground_dot(outward, point) - offset; }
};

// Keeps the part of `ring` that is more than `depth` inside all the sides, seen from above.
void clip_to(std::span<const HalfPlane> sides, double depth, Array<Vec3>& ring, Array<Vec3>& spare);

// A convex part of what a volume does to one agent's mesh.
struct Shape {
  std::vector<HalfPlane> sides;
  Bounds bounds;  // its heights are those of the floors that it changes
  double ground_area = 0;
  Area area = Area::blocked;  // a mark's type and tags
  bool sets_type = true;      // else it only adds its tags
  std::uint64_t volume = 0;   // the same for all parts of one

  // Whether feet that go straight from one point to the other come more than `depth` inside.
  [[nodiscard]] bool is_entered(Vec3 from, Vec3 to, double depth) const;

  // How far inside feet at that point are, seen from above. Not above 0 if they are outside.
  [[nodiscard]] double depth_of(Vec3 point) const;
};

// The parts of a volume, which overlap. An obstacle's are grown by the agent's radius. Throws
// `Error` for a bad volume.
std::vector<Shape> shapes_of(const Volume& volume, Area area, const NavMesh& mesh,
                             const ConvexStages& stages, Budget& budget, Context& context);

}  // namespace navkiln::carving
