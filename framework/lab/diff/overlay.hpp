#pragma once

#include <vector>

#include "mesh_index.hpp"

namespace navkiln {

// A convex piece of ground that lies in one polygon of each of two meshes, or of only one.
struct Fragment {
  PolygonId before;
  PolygonId after;
  std::vector<Vec3> ring;
  double area = 0;
  bool has_changed = false;  // it is in both, with another area type, tags, attribute or height
};

// Cuts two meshes by each other, storey by storey. A polygon that both have stays whole.
std::vector<Fragment> overlay(const MeshIndex& before, const MeshIndex& after);

}  // namespace navkiln
