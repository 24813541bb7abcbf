#pragma once

#include <navkiln/geometry.hpp>
#include <optional>
#include <string>

namespace navkiln {

// A way between two points that is not walked: a jump, a ladder, a lift.
struct Link {
  std::string name;  // no two links of a mesh share one; the host names those that have none
  Vec3 from;
  Vec3 to;
  bool both_ways = true;
  std::string area = "ground";  // an area type, by name
  std::optional<double> cost;   // unset: its length. The cost of its area type multiplies either

  bool operator==(const Link&) const = default;
};

}  // namespace navkiln
