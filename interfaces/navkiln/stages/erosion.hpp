#pragma once

#include <navkiln/open_field.hpp>
#include <navkiln/plugin.hpp>

namespace navkiln {

struct ErodeRequest {
  const Tile& tile;
  const GridAgent& agent;
};

// Blocks the floors that are too near a missing link for the agent's radius.
class Erosion : public Stage {
 public:
  static constexpr const char* stage = "erosion";
  static constexpr std::uint32_t revision = 1;

  virtual void erode(const ErodeRequest& request, OpenField& field, Context& context) const = 0;
};

}  // namespace navkiln
