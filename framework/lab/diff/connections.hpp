#pragma once

#include <span>
#include <vector>

#include "overlay.hpp"

namespace navkiln {

// Ground of both meshes, to or from which there is a way in one of them and none in the other.
struct Parting {
  Vec3 from;  // a path between these shows it
  Vec3 to;
  double area = 0;                     // of the lesser side
  std::vector<std::size_t> fragments;  // of that side
};

// The ways that the mesh on one side of the fragments has and the other lacks, the largest first.
// Links count.
std::vector<Parting> find_partings(std::span<const Fragment> fragments, const MeshIndex& joined,
                                   PolygonId Fragment::* in_joined, const MeshIndex& parted,
                                   PolygonId Fragment::* in_parted);

}  // namespace navkiln
