#pragma once

#include <navkiln/stages/pass.hpp>
#include <vector>

namespace navkiln::jumps {

// The parameters of the same names.
struct Limits {
  double max_drop = 0;
  double max_gap = 0;
  double max_rise = 0;
  double lift = 0;
  double spacing = 0;
  double min_detour = 0;
};

struct Leap {
  MeshPoint from;
  MeshPoint to;
  bool both_ways = false;
};

// Walks along every wall of the mesh, and tries a jump straight out from it.
std::vector<Leap> find_leaps(const PassRequest& request, const Limits& limits, Context& context);

}  // namespace navkiln::jumps
