#pragma once

#include <cstdint>
#include <navkiln/stages/smoother.hpp>

namespace navkiln::funnel {

// A point of a path through a corridor.
struct Bend {
  // What holds the path there: an end of a portal, or else nothing but a change of cost.
  enum class Side : std::uint8_t { none, left, right };

  MeshPoint point;
  std::uint32_t crossed = 0;  // the portals before the point's polygon
  Side side = Side::none;
  double cost = 0;  // from the start, on the ground of the corridor
};

// How far along some portals a path crosses them, in the order of the portals' numbers.
using Shares = Array<std::pair<CornerId, double>>;

// The cheapest path through a corridor, seen from above, with both ends and no needless point.
// It takes `known` from a like corridor as a first guess, and sets it to its own.
Array<Bend> pull_taut(const SmoothRequest& request, Memory* memory, Shares* known = nullptr);

Array<MeshPoint> points_of(const Array<Bend>& path);

}  // namespace navkiln::funnel
