#pragma once

#include <cstdint>
#include <string_view>

namespace navkiln::judge {

enum class Rule : std::uint8_t {
  none,
  body,     // a face or a hole volume is within the radius, between the climb and the height
  footing,  // there is no ground, or it is too steep
  brink,    // a drop of more than the climb is within the radius
  outside   // the point is inside a closed solid
};

std::string_view to_string(Rule rule);

// The ground distance to the nearest obstacle or brink, and the rule by which that counts. It is 0
// with no footing and inside a solid. With nothing in reach it is the reach, and the rule is none.
struct Clearance {
  double distance = 0;
  Rule rule = Rule::none;
};

}  // namespace navkiln::judge
