#pragma once

#include <vector>

#include "memory_budget.hpp"
#include "planner/polyanya/pivots.hpp"

namespace navkiln::hub_labels {

using kit::Vec2;
using polyanya::PivotId;

// A pivot, as far as it decides which paths are taut.
struct TautTest {
  Vec2 place;
  Vec2 inward;  // between its walls, into the obstacle; zero at a slit, where any turn counts

  // Whether a path that arrives and leaves in these directions, of length 1, turns round the
  // obstacle. It errs towards yes, so that no way is lost among those that rounding makes equal.
  [[nodiscard]] bool holds_taut(Vec2 arriving, Vec2 leaving) const {
    const double side = cross(arriving, inward);
    return side * cross(leaving, inward) >= 0 &&
           side * cross(arriving, leaving) >= -1e-3 * std::abs(side);
  }
};

// A straight line to another pivot, which grazes both.
struct Line {
  Vec2 direction;  // of length 1
  double length = 0;
  PivotId to;
};

// The part of a polygon from which a straight line grazes a pivot.
struct Window {
  kit::Cone cone;  // from the pivot
  PivotId pivot;
  std::uint32_t padding = 0;  // so that saved bytes are all defined
};

// What each pivot sees, in the directions that a taut path can leave it in.
struct Views {
  Table<PivotId, TautTest> taut_tests;
  Table<PivotId, std::vector<Line>> lines;  // the visibility graph
  Table<PolygonId, std::vector<Window>> windows;
};

Views find_views(const MeshQueries& queries, const polyanya::Pivots& pivots, MemoryBudget& budget);

}  // namespace navkiln::hub_labels
