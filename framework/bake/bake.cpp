#include <algorithm>
#include <navkiln/bake.hpp>
#include <utility>

#include "bake_result.hpp"
#include "diagnosis.hpp"
#include "finishing.hpp"
#include "generating.hpp"
#include "generator_fit.hpp"
#include "input_hash.hpp"
#include "level_files.hpp"
#include "level_walls.hpp"
#include "maps.hpp"
#include "prepared_scene.hpp"
#include "record_keeping.hpp"
#include "reuse.hpp"
#include "scene_reading.hpp"
#include "sharding.hpp"
#include "tile_geometry.hpp"
#include "turned_floors.hpp"
#include "vector_maps.hpp"

namespace navkiln {
namespace {

Config config_for(const Scene& scene, const Config& config, const Settings& settings,
                  Context& context) {
  if (scene.vector_map) return config_for_vector_map(*scene.vector_map, config, context);
  return scene.map ? config_for_map(*scene.map, config, settings, context)
                   : with_convention(config, scene.convention);
}

// A level, and what is known of all its tiles.
struct SortedLevel {
  const Level& level;
  const TileLayout& layout;
  const TiledLevel& faces;
  std::span<const TileTally> tallies;
};

// One bake, from the config to the result. A wrong config is refused before any level is read.
class Bake {
 public:
  Bake(const Config& config, const BakeOptions& options) : recipe_(config), options_(options) {
    require_valid(options.shard);
    require_tiles_if_needed(recipe_, options);
    if (!options.dump.empty() || options.sketches.receive) dump_.emplace(options, config);
    const Clock::time_point start = Clock::now();
    earlier_ = tiles_kept_in(options.reuse);
    result_.read_ms = ms_since(start);
  }

  BakeResult of_files(const std::vector<std::filesystem::path>& files) && {
    const Clock::time_point start = Clock::now();
    if (options_.shard.count == 1 || files.size() <= 1) {
      const Scene scene = read_levels(files, recipe_.config, recipe_.settings, context_);
      note_sources(files, scene.files, start);
      return std::move(*this).of_scene(scene);
    }
    const LevelFiles level(files, recipe_.config, options_.shard, context_);
    note_sources(files, {level.named_files().begin(), level.named_files().end()}, start);
    return run([&] {
      adopt(level.recipe());
      const TileLayout layout = recipe_.layout_for(level.level(), options_.shard.count);
      make_meshes({level.level(), layout, level, level.tallies()}, level.convention());
    });
  }

  BakeResult of_scene(const Scene& scene) && {
    return run([&] {
      if (scene.map || scene.vector_map || scene.convention.up != 0 ||
          scene.convention.metres > 0) {
        adopt(Recipe(config_for(scene, recipe_.config, recipe_.settings, context_)));
      }
      const Level level = step([&] { return prepare_level(scene, recipe_.settings, context_); });
      require_suited_level(recipe_, scene, source_);
      if (!recipe_.pipeline.runs_stages()) {
        generate(level, scene.convention);
        return;
      }
      const TileLayout layout = recipe_.layout_for(level, options_.shard.count);
      const Tiling tiling = step([&] { return Tiling(level, layout, options_.threads); });
      std::vector<TileTally> tallies;
      for (const TileFaces& tile : tiling.tiles()) tallies.push_back(tile.tally);
      make_meshes({level, layout, tiling, tallies}, scene.convention);
    });
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> step(const Work& work) {
    return run_step("tiles", context_, work);
  }

  void note_sources(const std::vector<std::filesystem::path>& files,
                    const std::vector<std::string>& named, Clock::time_point start) {
    for (const std::filesystem::path& file : files) result_.meshes.add_source(file);
    for (const std::string& file : named) result_.meshes.add_source(file);
    result_.read_ms += ms_since(start);
    source_ = files.front().string() + (files.size() > 1 ? " and the other levels" : "");
  }

  // Plugins are created again, since the points in their parameters depend on the up axis.
  void adopt(Recipe recipe) {
    recipe_ = std::move(recipe);
    require_tiles_if_needed(recipe_, options_);
    if (dump_) dump_.emplace(options_, recipe_.config);
  }

  // The pictures of a bake that failed show why.
  BakeResult run(const std::function<void()>& work) {
    const Clock::time_point start = Clock::now();
    try {
      work();
    } catch (const Error&) {
      if (dump_) dump_->write_pictures(result_.meshes);
      throw;
    }
    result_.bake_ms = ms_since(start);
    if (dump_) dump_->write_pictures(result_.meshes);
    report_.add(context_.report());
    add_report(std::move(report_), recipe_.config, result_);
    return std::move(result_);
  }

  void generate(const Level& level, Convention declared) {
    result_.meshes.frame = recipe_.settings.input.frame;
    result_.meshes.config = stored_config(recipe_.settings, recipe_.config, declared);
    Generated made =
        generate_meshes({recipe_, level, source_, options_.check, dump()}, options_, context_);
    result_.meshes.meshes = std::move(made.meshes);
    result_.tiles.baked = made.tiles;
    report_ = std::move(made.report);
    warn_if_any(orientation_warning(level, recipe_.settings));
  }

  void make_meshes(const SortedLevel& sorted, Convention declared) {
    const auto& [level, layout, faces, tallies] = sorted;
    const Settings& settings = recipe_.settings;
    MeshSet& meshes = result_.meshes;
    meshes.frame = settings.input.frame;
    meshes.config = stored_config(settings, recipe_.config, declared);
    meshes.tiles = stored_tiles(layout);
    if (settings.rebake) require_editable(level, layout);

    const std::span<const TileTally> share = share_of(tallies, options_.shard, layout);
    WallPanels walls;
    const BakedTiles tiles = bake_tiles(sorted, share, walls);
    Finished finished;
    if (options_.shard.count == 1) {
      finished = finish_meshes(
          {recipe_, layout, level, tiles, walls, source_, options_.check, dump()}, context_);
    }
    meshes.meshes = std::move(finished.meshes);
    step([&] { keep_record(sorted, share, tiles, std::move(finished.parted_tiles)); });
    warn_if_any(orientation_warning(level, settings));
    for (const Agent& agent : settings.agents) warn_if_any(climb_warning(level, settings, agent));
  }

  void require_editable(const Level& level, const TileLayout& layout) const {
    if (level.scene.map) {
      throw Error(source_ + ": world.rebake is for levels of triangles, and this is a 2D map",
                  "leave it out: obstacles, marks and links can be edited without it");
    }
    if (layout.side() > 0) return;
    throw Error("world.rebake needs tiles, but the level is baked as one",
                "set grid.tile = 128, and use no plugin that needs the whole level");
  }

  BakedTiles bake_tiles(const SortedLevel& sorted, std::span<const TileTally> share,
                        WallPanels& walls) {
    const Level& level = sorted.level;
    const auto find_walls = [&](StageContext& context, const auto& find) {
      if (options_.shard.count == 1) walls = run_step("wall_panels", context, find);
    };
    Bakery bakery(recipe_, recipe_.hash(sorted.layout), sorted.layout, level, sorted.faces,
                  level.amount);
    Batch batch = bakery.bake(
        order_tiles(share, earlier_, sorted.faces, sorted.layout, level.amount), options_, dump(),
        [&](StageContext& context) {
          if (!level.scene.map) return;
          find_walls(context, [&] { return find_map_walls(level, recipe_.settings.grid.cell); });
        });
    if (!level.scene.map) {
      find_walls(context_, [&] { return joined_walls(batch.tiles, sorted.layout); });
    }
    std::vector<std::vector<BackFace>> back_faces;
    for (const auto& [key, tile] : batch.tiles)
      back_faces.push_back(one_by_one(tile->back_faces, sorted.layout.grid().cell));
    warn_if_any(winding_warning(level, recipe_.settings, back_faces));
    report_ = std::move(batch.report);
    result_.tiles = {batch.baked.size(), batch.tiles.size() - batch.baked.size()};
    return std::move(batch.tiles);
  }

  void keep_record(const SortedLevel& sorted, std::span<const TileTally> share,
                   const BakedTiles& tiles, std::set<TileKey> parted_tiles) {
    const Shard shard = options_.shard;
    LevelOutline outline;
    if (shard.count > 1 || recipe_.settings.rebake) outline = LevelOutline(sorted.level);
    outline.parted_tiles = std::move(parted_tiles);
    if (shard.count > 1) {
      InputHash identity;
      for (const TileTally& tally : sorted.tallies) identity.add(tally.hash);
      outline.identity = identity.add_text(outline.bytes()).value();
      outline.recipe = recipe_.hash(sorted.layout);
    }
    RecordBlocks geometry;
    for (const TileTally& tally : keeps_geometry(recipe_, shard) ? share : share.first(0)) {
      const TileFaces& faces = *sorted.faces.faces_in(tally.key);
      geometry.emplace(tally.key, encode_geometry(faces));
      outline.add_parts(faces);
    }
    result_.meshes.record =
        make_record(recipe_, sorted.layout, shard, tiles, std::move(geometry), std::move(outline));
  }

  Dump* dump() { return dump_ ? &*dump_ : nullptr; }

  void warn_if_any(const std::string& warning) {
    if (!warning.empty()) context_.warn(warning);
  }

  Recipe recipe_;
  const BakeOptions& options_;
  StageContext context_{options_.cancel};
  std::optional<Dump> dump_;
  BakedTiles earlier_;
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
  wind_floors_up(level.facings, level.scene);
  return {std::move(level.scene), settings.input.frame, settings.grid.cell,
          stored_config(settings, config, scene.convention)};
}

BakeResult bake(const std::vector<std::filesystem::path>& levels, const Config& config,
                const BakeOptions& options) {
  return Bake(config, options).of_files(levels);
}

BakeResult bake_scene(const Scene& scene, const Config& config, const BakeOptions& options) {
  return Bake(config, options).of_scene(scene);
}

}  // namespace navkiln
