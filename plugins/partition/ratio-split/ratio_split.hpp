#pragma once

#include <cstdint>
#include <navkiln/parameters.hpp>

#include "ring_sweep.hpp"

namespace navkiln::ratio_split {

struct SplitRules {
  double threshold = 0;  // a neck's ratio is under this
  double slack = 0;      // a corner this near the line between its neighbours is straight

  // The parameter that sets `threshold`.
  static Parameter threshold_parameter();
};

struct Cut {
  enum class Reason : std::uint8_t { joins_rings, neck, reflex_corner };

  CornerId from;
  CornerId to;
  Reason reason = Reason::neck;
};

using SideId = Id<struct SideTag>;

// Convex cells that cover a surface, and meet side to side.
struct ConvexCells {
  struct Side {
    CornerId corner;  // at which it starts
    SideId twin;      // none on a ring
  };

  Table<SideId, Side> sides;
  Array<IdRange<SideId>> cells;  // counter-clockwise
  Array<Cut> cuts;               // in the order in which they were made

  explicit ConvexCells(Memory* memory) : sides(memory), cells(memory), cuts(memory) {}
};

// Joins the rings, cuts at the necks, and then at the reflex corners that are left. Throws
// `std::invalid_argument` if the rings are the border of no surface.
ConvexCells ratio_split(const Rings& rings, const FindWalkable& find_walkable, SplitRules rules,
                        Memory* memory);

}  // namespace navkiln::ratio_split
