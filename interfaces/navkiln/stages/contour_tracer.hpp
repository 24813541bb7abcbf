#pragma once

#include <navkiln/outlines.hpp>
#include <navkiln/plugin.hpp>

namespace navkiln {

struct ContoursRequest {
  const Tile& tile;
  const GridAgent& agent;
  const OpenField& field;
  const Regions& regions;
};

// Finds each region's rings, with a corner at least every cell. Two regions give a shared border
// the same vertices. Towards the next tile, edges run along the core's border between whole cells.
class ContourTracer : public Stage {
 public:
  static constexpr const char* stage = "contours";
  static constexpr std::uint32_t revision = 1;

  virtual Outlines trace(const ContoursRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
