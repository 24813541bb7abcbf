#pragma once

#include <navkiln/config.hpp>
#include <navkiln/mesh_set.hpp>
#include <navkiln/world.hpp>
#include <vector>

namespace navkiln::bench {

struct QueryComparison {
  int detour_polygons = 0;

  // The mean time of a query in the fastest pass.
  double ours_us = infinity;
  double detour_us = infinity;

  // Every pair is connected, so a miss is a fault.
  int ours_missed = 0;
  int detour_missed = 0;

  // Our length over Detour's, seen from above: the mean of the pairs that both found.
  double length_ratio = 0;
};

// Seeded pairs of points on the largest island. Pairs on table tops would only measure snapping.
std::vector<PathQuery> connected_pairs(const NavMesh& mesh, int count);

// Asks both for paths between the same seeded pairs of points, on the same polygons.
QueryComparison compare_queries(const MeshSet& meshes, const Config& config, int pairs,
                                int repeats);

}  // namespace navkiln::bench
