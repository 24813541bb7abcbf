#pragma once

#include <navkiln/outlines.hpp>
#include <navkiln/plugin.hpp>

namespace navkiln {

struct SimplifyRequest {
  const Tile& tile;
  const GridAgent& agent;
  const Outlines& outlines;
  bool exact_walls = false;  // the walls have used up their tolerance, and should not move
};

// Drops corners from outlines. Two regions keep a shared border alike, no rings come to cross, and
// no hole vanishes. A vertex stays wherever what lies across changes, and tile borders do not move.
class Simplifier : public Stage {
 public:
  static constexpr const char* stage = "simplifier";
  static constexpr std::uint32_t revision = 1;

  virtual Outlines simplify(const SimplifyRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
