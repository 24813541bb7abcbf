#pragma once

#include <navkiln/bake.hpp>

#include "peers/recast.hpp"

namespace navkiln::bench {

// The `recast-demo` preset at a cell size, under the assignments of --set.
Config recast_like_config(double cell, const std::vector<std::string>& settings);

// The agent, the cells and the height tolerance of `config`.
peers::RecastSettings same_for_recast(const Config& config, peers::RecastSettings::Regions regions);

// The fastest of each baker's runs.
struct BakeComparison {
  BakeResult ours;  // on one thread
  double all_cores_ms = infinity;
  peers::RecastResult recast;
};

// The bakers take turns, so that a busy spell of the machine falls on all of them.
BakeComparison compare_bakes(const Scene& scene, const Config& config,
                             peers::RecastSettings::Regions regions, int repeats);

}  // namespace navkiln::bench
