#pragma once

#include <navkiln/plugin.hpp>
#include <navkiln/regions.hpp>

namespace navkiln {

struct RegionsRequest {
  const Tile& tile;
  const GridAgent& agent;
  const OpenField& field;
};

// Puts every walkable floor of the tile's core into a region.
class RegionBuilder : public Stage {
 public:
  static constexpr const char* stage = "regions";
  static constexpr std::uint32_t revision = 1;

  virtual Regions build(const RegionsRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
