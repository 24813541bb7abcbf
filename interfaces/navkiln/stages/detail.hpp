#pragma once

#include <navkiln/plugin.hpp>
#include <navkiln/polygons.hpp>
#include <navkiln/surface.hpp>

namespace navkiln {

struct DetailRequest {
  const Tile& tile;
  const GridAgent& agent;
  const OpenField& field;
  const Polygons& polygons;
};

// Gives polygons their heights, in tile coordinates. The host makes them meet across tile borders.
class Detail : public Stage {
 public:
  static constexpr const char* stage = "detail";
  static constexpr std::uint32_t revision = 1;

  virtual Surface build(const DetailRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
