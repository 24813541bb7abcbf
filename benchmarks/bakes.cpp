#include "bakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/error.hpp>
#include <utility>

#include "settings.hpp"
#include "toml_text.hpp"

namespace navkiln::bench {
namespace {

template <class Result>
void keep_faster(Result& best, Result run) {
  if (run.bake_ms < best.bake_ms) best = std::move(run);
}

}  // namespace

peers::RecastSettings same_for_recast(const Config& config,
                                      peers::RecastSettings::Regions regions) {
  const Settings settings(config);
  const InputSettings& input = settings.input;
  if (settings.agents.size() > 1 || !settings.volumes.empty() || input.scale != 1 ||
      input.frame.up != Frame::Up::y || input.mirror != InputSettings::Mirror::none ||
      input.two_sided || !input.exclude.empty()) {
    throw Error("Recast would not get the same level and agent as navkiln",
                "leave [input], [agents] and [[volumes]] out of --set");
  }
  peers::RecastSettings recast{.agent = settings.agents.front(),
                               .cell = settings.grid.cell,
                               .cell_height = settings.grid.cell_height,
                               .regions = regions};
  const Value stored = parse_toml(settings.to_toml("detail"), "the benchmark's config", {});
  if (const Value* delaunay = stored.find("detail")->find("delaunay")) {
    recast.detail_distance = delaunay->find("spacing")->number();
    recast.detail_error = delaunay->find("max_error")->number();
  }
  return recast;
}

// RecastDemo counts its smallest region in cells, so ours follows the cell size too.
Config recast_like_config(double cell, const std::vector<std::string>& settings) {
  const double min_side = peers::RecastSettings().region_min_side * cell;
  Config config;
  config.load("recast-demo")
      .set(fmt::format("grid.cell={:f}", cell))
      .set(fmt::format("islands.min_area={:f}", min_side * min_side));
  for (const std::string& setting : settings) config.set(setting);
  if (std::abs(Settings(config).grid.cell - cell) > 1e-6) {
    throw Error("--set cannot change grid.cell here", "use --cell");
  }
  return config;
}

BakeComparison compare_bakes(const Scene& scene, const Config& config,
                             peers::RecastSettings::Regions regions, int repeats) {
  const peers::RecastSettings recast = same_for_recast(config, regions);
  BakeComparison best{.ours = {.bake_ms = infinity}, .recast = {.bake_ms = infinity}};
  for (int run = 0; run < repeats; ++run) {
    keep_faster(best.recast, peers::bake_with_recast(scene, recast));
    keep_faster(best.ours, bake_scene(scene, config, {.threads = 1}));
    best.all_cores_ms = std::min(best.all_cores_ms, bake_scene(scene, config).bake_ms);
  }
  return best;
}

}  // namespace navkiln::bench
