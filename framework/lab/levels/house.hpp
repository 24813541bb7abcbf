#pragma once

#include <vector>

#include "builder.hpp"

namespace navkiln::levels {

// A house from the origin to (`width`, `depth`), which stands on ground that is not its own. Along
// Z, each storey has a flight of stairs, a corridor and a row of rooms. On the ground, both ends of
// the corridor are entrances.
struct House {
  static constexpr double storey_height = 3.2;
  static constexpr double corridor_middle = 5.1;  // along Z

  double width = 18;  // at least 14
  double depth = 13;  // at least 12
  int storeys = 3;
  int rooms = 3;          // on each storey
  bool roof = true;       // flat, and reached by the stairs
  bool top_door = false;  // the top storey's corridor opens towards +X

  void build(Builder& builder) const;

  // The middle of every room, and of the roof.
  [[nodiscard]] std::vector<Vec3> places() const;
};

}  // namespace navkiln::levels
