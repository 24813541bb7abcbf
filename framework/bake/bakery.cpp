#include "bakery.hpp"

#include <algorithm>

#include "input_hash.hpp"
#include "level_walls.hpp"
#include "maps.hpp"
#include "tile_baker.hpp"

namespace navkiln {
namespace {

std::uint64_t seed_of(const Tile& tile, std::uint64_t seed) {
  constexpr std::uint64_t odd_mixer = 0x9E3779B97F4A7C15;
  return (seed * odd_mixer + static_cast<std::uint32_t>(tile.x + tile.halo)) * odd_mixer +
         static_cast<std::uint32_t>(tile.z + tile.halo);
}

}  // namespace

std::uint64_t hash_of(const Volume& volume) {
  InputHash hash;
  for (const Vec3& corner : volume.outline) hash.add(corner);
  hash.add(volume.radius).add(volume.bottom).add(volume.top);
  for (const std::string& tag : volume.tags) hash.add_text(tag);
  return hash.add_text(volume.name).add_text(volume.area).value();
}

// A hole keeps the agent a radius away, and that may be in the halo.
bool reaches(const Bounds& volume, TileKey key, const TileLayout& layout) {
  return volume.grown({layout.margin(), infinity, layout.margin()}).touches(layout.reach(key));
}

// A triangle takes about as long as eight columns.
std::size_t cost_of(const TileTally& tally, const TileLayout& layout) {
  const std::optional<Tile> tile = layout.tile(tally.key, tally.bounds);
  return tile ? 8 * tally.triangles + tile->column_count() : 0;
}

struct Bakery::Job {
  const TileFaces& faces;
  Tile tile;
  bool check = false;
  std::vector<TileSketcher*> sketchers;  // by layer
};

Bakery::Bakery(const Recipe& recipe, std::uint64_t recipe_hash, const TileLayout& layout,
               const Level& level, const TiledLevel& faces, Amount whole)
    : recipe_(recipe),
      recipe_hash_(recipe_hash),
      layout_(layout),
      level_(level),
      survey_(faces, layout, whole) {
  if (level.scene.map) layers_ = layers_of(level);
  for (const Volume& volume : (level.scene.map ? layers_.front() : level).scene.volumes) {
    volumes_.emplace_back(bounds_of(volume), hash_of(volume));
  }
  for (const Level& layer : layers_) {
    const std::vector<std::uint8_t>& cells = layer.scene.map->free;
    const auto free = std::ranges::find_if(cells, [](std::uint8_t cell) { return cell != 0; });
    const std::string area = free != cells.end() ? level.area_names[*free - 1] : "";
    recipe_hash_ = InputHash(recipe_hash_).add_text(area).value();
  }
}

Batch Bakery::bake(std::vector<TileOrder> orders, const BakeOptions& options, Dump* dump,
                   const SideJob& meanwhile) {
  std::erase_if(orders,
                [&](const TileOrder& order) { return cost_of(order.faces->tally, layout_) == 0; });
  std::vector<std::size_t> costs;
  costs.reserve(orders.size());
  std::size_t new_faces = 0;
  for (const TileOrder& order : orders) {
    costs.push_back(cost_of(order.faces->tally, layout_));
    new_faces += order.earlier ? 0 : order.faces->triangles.size();
  }
  survey_.mesh.expect(new_faces);
  const std::size_t layer_count = std::max<std::size_t>(layers_.size(), 1);
  if (dump != nullptr) dump->begin(level_, layer_count * orders.size());

  Batch batch;
  std::vector<std::shared_ptr<const BakedTile>> reused(orders.size());
  std::vector<std::shared_ptr<const BakedTile>> baked(orders.size());
  batch.report = for_each_tile(
      costs, options, meanwhile,
      [&](std::size_t index, StageContext& context) {
        const TileFaces& faces = *orders[index].faces;
        const Tile tile = layout_.tile(faces.tally.key, faces.tally.bounds).value_or(Tile());
        Job job{faces, tile, options.check, {layer_count, nullptr}};
        for (std::size_t layer = 0; layer < layer_count && dump != nullptr; ++layer) {
          job.sketchers[layer] = dump->sketchers(layer * orders.size() + index, tile);
        }
        if (job.sketchers.front() == nullptr) reused[index] = reuse(orders[index], context);
        if (reused[index]) {
          reused[index] = with_area_names(reused[index], faces.level->area_names);
        } else {
          baked[index] = bake_tile(job, context);
        }
      },
      warm_);
  if (dump != nullptr) dump->save_tiles();

  for (std::size_t index = 0; index < orders.size(); ++index) {
    const TileKey key = orders[index].faces->tally.key;
    if (baked[index]) batch.baked.push_back(key);
    batch.tiles.emplace(key, baked[index] ? baked[index] : reused[index]);
  }
  return batch;
}

// Where volumes overlap, their order counts.
std::uint64_t Bakery::inputs_of(const TileTally& tally) const {
  InputHash hash(recipe_hash_);
  hash.add(tally.key).add(tally.hash);
  for (const auto& [bounds, volume] : volumes_) {
    if (reaches(bounds, tally.key, layout_)) hash.add(volume);
  }
  return hash.value();
}

// Null if the tile must be baked.
std::shared_ptr<const BakedTile> Bakery::reuse(const TileOrder& order, StageContext& context) {
  const TileTally& tally = order.faces->tally;
  const std::size_t meshes =
      std::max<std::size_t>(layers_.size(), 1) * recipe_.settings.agents.size();
  const std::shared_ptr<const BakedTile>& earlier = order.earlier;
  if (!earlier || earlier->faces != tally.hash || earlier->meshes.size() != meshes) return nullptr;
  if (!order.keeps_recipe && earlier->inputs != inputs_of(tally)) return nullptr;
  if (!order.is_in_doubt) return earlier;

  context.begin();
  TileShells shells(survey_, tally.key, layout_, context.scratch());
  run_step("tiles", context, [&] { shells.ask_again(earlier->premises); });
  ShellPremises premises = shells.premises();
  if (premises.answers != earlier->premises.answers) return nullptr;
  const auto renewed = std::make_shared<BakedTile>(*earlier);
  renewed->premises = std::move(premises);
  return renewed;
}

std::shared_ptr<const BakedTile> Bakery::bake_tile(const Job& job, StageContext& context) {
  const TileFaces& faces = job.faces;
  context.take_warnings();  // of a tile that failed
  const auto made = std::make_shared<BakedTile>();
  made->faces = faces.tally.hash;
  made->inputs = inputs_of(faces.tally);
  made->area_names = faces.level->area_names;
  for (std::size_t layer = 0; layer < job.sketchers.size(); ++layer) {
    context.begin(seed_of(job.tile, recipe_.settings.seed));
    const auto triangles = run_step(
        "tiles", context, [&] { return grid_triangles(faces, layout_, context.scratch()); });
    TileShells shells(survey_, faces.tally.key, layout_, context.scratch());
    TileBaker baker(recipe_.pipeline, layers_.empty() ? *faces.level : layers_[layer],
                    recipe_.settings, job.tile, shells, job.check, context);
    baker.show_to(job.sketchers[layer]);
    std::ranges::move(baker.bake(triangles, faces.triangles), std::back_inserter(made->meshes));
    made->back_faces = in_rows(baker.take_back_faces(), job.tile.grid.cell);
    made->premises = shells.premises();
    for (std::size_t i = 0; i < baker.volumes_used().size(); ++i) {
      if (baker.volumes_used()[i] == 0) continue;
      made->volumes_used.push_back(hash_of(faces.level->scene.volumes[i]));
    }
  }
  if (layers_.empty()) {
    made->walls =
        run_step("wall_panels", context, [&] { return find_tile_walls(faces, job.tile, layout_); });
  }
  made->warnings = context.take_warnings();
  return made;
}

}  // namespace navkiln
