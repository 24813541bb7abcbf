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
};

// The cheapest path through a corridor, seen from above, with both ends and no needless point.
Array<Bend> pull_taut(const SmoothRequest& request, Memory* memory);

Array<MeshPoint> points_of(const Array<Bend>& path);

}  // namespace navkiln::funnel
