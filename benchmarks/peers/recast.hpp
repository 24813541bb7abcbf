#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <navkiln/agent.hpp>
#include <navkiln/scene.hpp>
#include <string>

namespace navkiln::peers {

// The defaults are RecastDemo's.
struct RecastSettings {
  enum class Regions : std::uint8_t { watershed, monotone };

  Agent agent{.radius = 0.6, .height = 2, .climb = 0.9, .slope = 45};
  double cell = 0.3;
  double cell_height = 0.2;
  Regions regions = Regions::watershed;
  int region_min_side = 8;     // cells
  int region_merge_side = 20;  // cells
  double edge_length = 12;     // level units
  double edge_error = 1.3;     // cells
  int corners = 6;
  double detail_distance = 6;  // cells
  double detail_error = 1;     // height steps
};

struct RecastResult {
  std::size_t polygons = 0;
  std::size_t islands = 0;
  double area = 0;  // seen from above
  double bake_ms = 0;

  // Under navkiln's names. "contours" includes simplifying, and "partition" includes merging.
  std::map<std::string, double> stage_ms;
};

// Bakes a scene with Y up as one tile, in the steps of RecastDemo's solo mesh. Converting the
// scene, finding its bounds and freeing memory are not timed. Throws if Recast gives up.
RecastResult bake_with_recast(const Scene& scene, const RecastSettings& settings = {});

}  // namespace navkiln::peers
