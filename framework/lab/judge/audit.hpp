#pragma once

#include <cstddef>
#include <cstdint>
#include <navkiln/nav_mesh.hpp>
#include <navkiln/scene.hpp>
#include <string>
#include <vector>

#include "verdict.hpp"

// Holds a mesh to the level that it was baked from, for the mesh's own agent.
namespace navkiln::judge {

struct Sampling {
  double spacing = 0.5;  // between points, in radii
  std::uint64_t seed = 0;
};

struct Fault {
  Vec3 position;
  Clearance clearance;
};

struct Findings {
  std::size_t samples = 0;
  std::vector<Fault> faults;

  [[nodiscard]] double share() const;

  // The counts by rule, and a line for each of a few faults from all over the list.
  [[nodiscard]] std::string text(std::size_t examples = 5) const;
};

struct Audit {
  // Points of the mesh, and of its walls, where the lenient agent has under 0.98 of its radius.
  Findings surface;
  Findings walls;

  // Of the places where the strict agent has 1.2 of its radius, those that the mesh lacks. Bake
  // with `islands.min_area = 0`.
  Findings missing;
};

Audit audit(const Scene& scene, const NavMesh& mesh, const Sampling& sampling = {});

// Points of the mesh's walls that are nearer than 0.98 of the radius to a face, at half the agent's
// height above the mesh. It needs none of the judge's rules, so it is a check on those too.
Findings walls_near_faces(const Scene& scene, const NavMesh& mesh, const Sampling& sampling = {});

}  // namespace navkiln::judge
