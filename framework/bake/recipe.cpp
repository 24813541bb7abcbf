#include "recipe.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <navkiln/stages/planner.hpp>
#include <navkiln/stages/smoother.hpp>
#include <navkiln/version.hpp>
#include <typeinfo>

#include "config_data.hpp"
#include "grid_limits.hpp"
#include "input_hash.hpp"
#include "maps.hpp"
#include "plugin_library.hpp"
#include "toml_text.hpp"

namespace navkiln {
namespace {

Settings checked_settings(const Config& config) {
  Settings settings(config);
  settings.check_combination();
  return settings;
}

GridSettings grid_of(const Recipe& recipe) {
  GridSettings grid = recipe.settings.grid;
  if (recipe.pipeline.needs_whole_level()) grid.tile = 0;
  return grid;
}

// Of the library or program that the stage's class is in. Those stay loaded.
std::uint64_t hash_of_code(const Stage& stage) {
  static std::mutex mutex;
  static std::map<const std::type_info*, std::uint64_t> known;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = known.try_emplace(&typeid(stage));
  if (!is_new) return entry->second;
  InputHash hash;
  for_each_read_only_segment(entry->first,
                             [&](std::string_view segment) { hash.add_text(segment); });
  return entry->second = hash.value();
}

}  // namespace

Agent largest_of(const std::vector<Agent>& agents) {
  Agent largest;
  for (const Agent& agent : agents) {
    largest.radius = std::max(largest.radius, agent.radius);
    largest.height = std::max(largest.height, agent.height);
  }
  return largest;
}

Recipe::Recipe(const Config& given)
    : config(given), settings(checked_settings(given)), pipeline(settings) {}

// The plugins that read, write and search need not be installed.
Recipe Recipe::stored_in(const MeshSet& meshes, const Config& plugins) {
  Value root = parse_toml(meshes.config, "the mesh's config");
  std::erase_if(root.children.own(), [](const Value& table) {
    return contains({Reader::stage, Writer::stage, Planner::stage, Smoother::stage}, table.name);
  });
  ConfigData data{.catalog = ConfigData::of(plugins).catalog};
  add_layer(std::move(root), data.root);
  return Recipe(data.to_config());
}

TileLayout Recipe::layout_for(const Level& level, int shards) const {
  const Agent largest = largest_of(settings.agents);
  if (const std::optional<GridMap>& map = level.scene.map) {
    const Bounds bounds = bounds_of(*map);
    check_grid_limits({bounds, bounds.size().x * bounds.size().z, largest, settings.input.frame},
                      grid_of(*this));
    return {grid_of(*this), largest, *map};
  }
  const Bounds& bounds = level.face_areas.bounds;
  if (bounds.empty()) return layout_round({});
  check_grid_limits({bounds, level.face_areas.ground_area / shards, largest, settings.input.frame},
                    grid_of(*this));
  return layout_round(lerp(bounds.low, bounds.high, 0.5));
}

TileLayout Recipe::layout_round(Vec3 middle) const {
  const Agent largest = largest_of(settings.agents);
  return {grid_of(*this), largest, pipeline.has_exact_walls(largest), middle};
}

std::uint64_t Recipe::hash(const TileLayout& layout) const {
  InputHash hash(settings.seed);
  hash.add_text(library_version()).add(layout.grid()).add(layout.side());
  for (const auto& [name, radius, height, climb, slope] : settings.agents) {
    hash.add_text(name).add(radius).add(height).add(climb).add(slope);
  }
  pipeline.for_each_tile_stage([&]<class StageType>(const Loaded<StageType>& plugin) {
    hash.add_text(settings.to_toml(StageType::stage));
    hash.add(plugin.script_hash ? *plugin.script_hash : hash_of_code(*plugin.object));
  });
  return hash.value();
}

double Recipe::island_limit() const {
  double limit = 0;
  for (const Loaded<Pass>& pass : pipeline.passes) {
    limit = std::max(limit, pass.call([](const Pass& stage) { return stage.island_limit(); }));
  }
  return limit;
}

}  // namespace navkiln
