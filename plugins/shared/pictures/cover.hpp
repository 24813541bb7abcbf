#pragma once

#include <span>
#include <vector>

#include "camera.hpp"
#include "slices.hpp"

namespace navkiln::pictures {

struct SortedLegs {
  std::vector<Segment> in_view;
  std::vector<Segment> covered;
};

// Cuts the legs of routes where they pass behind another storey. A leg that merely cuts through a
// hill between its corners has no floor of its own there, and counts as in view.
SortedLegs sort_by_cover(std::span<const Segment> legs, const SlicedMesh& mesh,
                         const Camera& camera, double agent_height);

}  // namespace navkiln::pictures
