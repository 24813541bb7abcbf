#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <navkiln/bake.hpp>
#include <utility>

#include "conventions.hpp"
#include "default_plugins.hpp"
#include "diagnosis.hpp"
#include "dump.hpp"
#include "level_walls.hpp"
#include "maps.hpp"
#include "mesh_links.hpp"
#include "passes.hpp"
#include "point_text.hpp"
#include "prepared_scene.hpp"
#include "scene_reading.hpp"
#include "scheduler.hpp"
#include "stitch.hpp"
#include "storeys.hpp"
#include "tagging.hpp"
#include "tile_baker.hpp"
#include "tiling.hpp"
#include "toml_text.hpp"
#include "turned_floors.hpp"

namespace navkiln {
namespace {

using Clock = std::chrono::steady_clock;

double ms_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

std::uint64_t seed_of(const Tile& tile, std::uint64_t seed) {
  constexpr std::uint64_t odd_mixer = 0x9E3779B97F4A7C15;
  return (seed * odd_mixer + static_cast<std::uint32_t>(tile.x + tile.halo)) * odd_mixer +
         static_cast<std::uint32_t>(tile.z + tile.halo);
}

Settings checked_settings(const Config& config) {
  Settings settings(config);
  settings.check_combination();
  return settings;
}

Config config_for(const Scene& scene, const Config& config, const Settings& settings,
                  Context& context) {
  return scene.map ? config_for_map(*scene.map, config, settings, context)
                   : with_convention(config, scene.convention);
}

// One bake, from the config to the result. A wrong config is refused before any level is read.
class Bake {
 public:
  Bake(const Config& config, const BakeOptions& options)
      : config_(config),
        options_(options),
        settings_(checked_settings(config)),
        pipeline_(settings_) {
    if (!options.dump.empty() || options.sketches.receive) dump_.emplace(options, config);
  }

  Scene read(const std::vector<std::filesystem::path>& files) {
    const Clock::time_point start = Clock::now();
    Scene scene = read_levels(files, config_, settings_, context_);
    for (const std::filesystem::path& file : files) result_.meshes.add_source(file);
    for (const std::string& file : scene.files) result_.meshes.add_source(file);
    result_.read_ms = ms_since(start);
    source_ = files.front().string() + (files.size() > 1 ? " and the other levels" : "");
    return scene;
  }

  // The pictures of a bake that failed show why.
  BakeResult run(const Scene& scene) && {
    try {
      make_meshes(scene);
    } catch (const Error&) {
      if (dump_) dump_->write_pictures(result_.meshes);
      throw;
    }
    if (dump_) dump_->write_pictures(result_.meshes);
    return std::move(result_);
  }

 private:
  void make_meshes(const Scene& scene) {
    const Clock::time_point start = Clock::now();
    if (scene.map || scene.convention.up != 0 || scene.convention.metres > 0) adapt_to(scene);
    result_.meshes.frame = settings_.input.frame;
    result_.meshes.config = stored_config(settings_, config_, scene.convention);
    const Level level =
        run_step("tiles", context_, [&] { return prepare_level(scene, settings_, context_); });
    const Tiling tiling = run_step("tiles", context_, [&] { return cut_into_tiles(level); });
    WallPanels walls;
    std::vector<std::vector<TileMesh>> tiles =
        bake_tiles(level, tiling, [&](StageContext& context) {
          walls = run_step("wall_panels", context,
                           [&] { return find_level_walls(level, settings_.grid.cell); });
        });
    for (std::size_t agent = 0; agent < tiles.size(); ++agent) {
      NavMesh mesh = run_step("stitch", context_, [&] {
        return stitch(std::exchange(tiles[agent], {}), tiling.grid(), settings_.input.frame);
      });
      mesh.agent = settings_.agents[agent];
      mesh.area_names = level.area_names;
      mesh.walls = walls;
      add_links(level.scene.links, mesh);
      if (level.scene.map) fit_to_map(level.scene, mesh);
      finish(mesh, level, agent);
      result_.meshes.meshes.push_back(std::make_shared<const NavMesh>(std::move(mesh)));
    }
    warn_if_any(orientation_warning(level, settings_));
    for (const Agent& agent : settings_.agents) warn_if_any(climb_warning(level, settings_, agent));
    result_.bake_ms = ms_since(start);

    report_.add(context_.report());
    // Only with the meshes' area types is it known which costs are idle.
    result_.warnings = Settings(result_.meshes, config_).warnings;
    result_.warnings.insert(result_.warnings.end(), report_.warnings.begin(),
                            report_.warnings.end());
    result_.stage_ms = std::move(report_.milliseconds);
    result_.counters = std::move(report_.counters);
  }

  void warn_if_any(const std::string& warning) {
    if (!warning.empty()) context_.warn(warning);
  }

  // Plugins are created again, since the points in their parameters depend on the up axis.
  void adapt_to(const Scene& scene) {
    config_ = config_for(scene, config_, settings_, context_);
    settings_ = Settings(config_);
    pipeline_ = Pipeline(settings_);
    if (dump_) dump_.emplace(options_, config_);
  }

  [[nodiscard]] Tiling cut_into_tiles(const Level& level) const {
    GridSettings grid = settings_.grid;
    if (pipeline_.needs_whole_level()) grid.tile = 0;
    Agent largest;
    for (const Agent& agent : settings_.agents) {
      largest.radius = std::max(largest.radius, agent.radius);
      largest.height = std::max(largest.height, agent.height);
    }
    return {level, grid, largest, settings_.input.frame, pipeline_.has_exact_walls(largest)};
  }

  // By agent, then by tile. A map's tiles are there once for each layer.
  std::vector<std::vector<TileMesh>> bake_tiles(const Level& level, const Tiling& tiling,
                                                const SideJob& meanwhile) {
    const std::vector<Level> map_layers = level.scene.map ? layers_of(level) : std::vector<Level>();
    const std::span<const Level> layers = level.scene.map ? map_layers : std::span(&level, 1);
    const std::size_t count = layers.size() * tiling.size();
    std::vector tiles(settings_.agents.size(), std::vector<TileMesh>(count));
    if (dump_) dump_->begin(level, count);
    std::vector<std::atomic<bool>> volumes_used(level.scene.volumes.size());
    std::vector<std::vector<BackFace>> back_faces(count);
    std::vector<std::size_t> costs(count);
    for (std::size_t index = 0; index < count; ++index) {
      costs[index] = tiling.cost(index % tiling.size());
    }
    report_ =
        for_each_tile(costs, options_, meanwhile, [&](std::size_t index, StageContext& context) {
          const std::size_t place = index % tiling.size();
          const Tile tile = tiling.tile(place);
          context.begin(seed_of(tile, settings_.seed));
          const auto triangles = run_step(
              "tiles", context, [&] { return tiling.triangles(place, context.scratch()); });
          TileBaker baker(pipeline_, layers[index / tiling.size()], settings_, tile, options_.check,
                          context);
          if (dump_) baker.show_to(dump_->sketchers(index, tile));
          auto meshes = baker.bake(triangles, tiling.scene_triangles(place));
          back_faces[index] = baker.take_back_faces();
          for (std::size_t agent = 0; agent < meshes.size(); ++agent) {
            tiles[agent][index] = std::move(meshes[agent]);
          }
          for (std::size_t i = 0; i < volumes_used.size(); ++i) {
            if (baker.volumes_used()[i] != 0) volumes_used[i] = true;
          }
        });
    if (dump_) dump_->save_tiles();
    warn_if_any(winding_warning(level, settings_, back_faces));
    for (std::size_t i = 0; i < volumes_used.size(); ++i) {
      if (!volumes_used[i]) warn_of_idle(level.scene.volumes[i]);
    }
    return tiles;
  }

  void warn_of_idle(const Volume& volume) {
    Vec3 middle;
    for (const Vec3& corner : volume.outline) middle = middle + corner;
    middle = middle * (1.0 / static_cast<double>(volume.outline.size()));
    middle.y = volume.bottom;
    context_.warn(fmt::format("the volume {}with its base at {} touches no walkable floor\n{}",
                              volume.name.empty() ? "" : fmt::format("\"{}\" ", volume.name),
                              point_text(middle, settings_.input.frame),
                              pipeline_.markers.empty()
                                  ? fmt::format("add {} to markers.use",
                                                toml_text(default_plugins(Marker::stage).front()))
                                  : "move it, or let it reach down into the floor"));
  }

  void finish(NavMesh& mesh, const Level& level, std::size_t agent) {
    if (dump_) dump_->save(agent, sketch_mesh("stitch", mesh, {}));
    if (mesh.polygons.empty()) {
      throw EmptyMesh(nothing_walkable(source_, level, settings_, mesh.agent));
    }
    if (!level.scene.map) keep_storeys_apart(mesh);
    add_tags(level.tagged_volumes, settings_, mesh, context_);
    drop_blocked_links(mesh, level.scene, settings_, {pipeline_.partition, pipeline_.merge},
                       context_);
    if (options_.check) check(mesh);
    for (const Loaded<Pass>& pass : pipeline_.passes) {
      double area = 0;
      for (const PolygonId polygon : mesh.polygons.ids()) area += mesh.ground_area(polygon);
      const NavMesh before = dump_ ? mesh : NavMesh();
      const MeshChanges changes = run_pass(pass, level, settings_, mesh, context_);
      if (dump_) dump_->save(agent, sketch_mesh(pass.label(), before, changes));
      if (mesh.polygons.empty()) {
        throw EmptyMesh(nothing_left(source_, level, settings_, pass, area, mesh.agent));
      }
      if (options_.check) check(mesh);
    }
    run_step("passes", context_, [&] { drop_loose_links(mesh, settings_, context_); });
  }

  void keep_storeys_apart(NavMesh& mesh) {
    const std::string advice = storey_room_advice(config_, settings_, pipeline_, mesh.agent);
    if (advice.empty()) return;
    run_step("stitch", context_,
             [&] { part_storeys(mesh, settings_.input.frame, advice, context_); });
  }

  void check(const NavMesh& mesh) const {
    const std::vector<std::string> faults = validate(mesh, settings_.input.frame);
    if (faults.empty()) return;
    throw PluginError("the stages together made an invalid mesh: " + faults.front(),
                      "try the default simplifier and detail plugins, to learn which is at fault");
  }

  Config config_;
  const BakeOptions& options_;
  Settings settings_;
  Pipeline pipeline_;
  StageContext context_;
  std::optional<Dump> dump_;
  Report report_;
  std::string source_ = "the scene";
  BakeResult result_;
};

}  // namespace

Scene read_scene(const std::vector<std::filesystem::path>& levels, const Config& config) {
  const Settings settings(config);
  StageContext context;
  return read_levels(levels, config, settings, context);
}

PreparedScene prepare_scene(const Scene& scene, const Config& config) {
  StageContext context;
  const Settings settings(config_for(scene, config, Settings(config), context));
  Level level = prepare_level(scene, settings, context);
  for (std::size_t i = 0; i < level.facings.size(); ++i) {
    auto& [a, b, c] = level.scene.triangles[i].vertices;
    if (level.facings[i].is_turned) std::swap(b, c);
  }
  return {std::move(level.scene), settings.input.frame, settings.grid.cell,
          stored_config(settings, config, scene.convention)};
}

BakeResult bake(const std::vector<std::filesystem::path>& levels, const Config& config,
                const BakeOptions& options) {
  Bake job(config, options);
  const Scene scene = job.read(levels);
  return std::move(job).run(scene);
}

BakeResult bake_scene(const Scene& scene, const Config& config, const BakeOptions& options) {
  return Bake(config, options).run(scene);
}

}  // namespace navkiln
