#pragma once

#include <navkiln/stages/wall_fitter.hpp>

namespace navkiln::walls {

// How far a wall may move to save corners, in cells.
struct Leeway {
  double outward = 0;  // towards the obstacle, which makes up for rounding
  double inward = 0;
  double mean_inward = 0;   // over a whole edge
  double least_cosine = 0;  // of the turn at a new corner
};

// Gives walls few, long edges that hold the obstacles inside them. It collapses the edge that costs
// the least floor, again and again: round an obstacle to where its neighbours meet, and elsewhere
// to one of its ends (Sander and others, Silhouette Clipping, 2000).
Outlines progressive_hull(const WallsRequest& request, const Outlines& outlines,
                          const Leeway& leeway, Memory* memory);

}  // namespace navkiln::walls
