#pragma once

#include <navkiln/mesh_queries.hpp>
#include <navkiln/plugin.hpp>

namespace navkiln {

struct SmoothRequest {
  const MeshQueries& queries;
  MeshPoint from;
  MeshPoint to;
  const Corridor& corridor;  // empty if both ends are in one polygon
  const AreaCosts& costs;
};

// Turns a corridor into points, with both ends. One can walk straight from each to the next.
// Without `follows_tiles` it is given a flat copy of a version in which tiles were swapped.
class Smoother : public Stage {
 public:
  static constexpr const char* stage = "smoother";
  static constexpr std::uint32_t revision = 2;

  virtual Array<MeshPoint> smooth(const SmoothRequest& request, Context& context) const = 0;
};

}  // namespace navkiln
