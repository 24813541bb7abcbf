#include "level_files.hpp"

#include <algorithm>

#include "grid_limits.hpp"
#include "level_outline.hpp"
#include "mesh_tile.hpp"
#include "scene_reading.hpp"
#include "sharding.hpp"
#include "tile_geometry.hpp"

namespace navkiln {
namespace {

// Tiles beyond the shard's are read in squares of so many.
constexpr std::int64_t patch_side = 8;

template <class Items>
void move_to_end(Items& from, Items& to) {
  std::ranges::move(from, std::back_inserter(to));
  from.clear();
}

}  // namespace

LevelFiles::LevelFiles(std::vector<std::filesystem::path> files, const Config& config, Shard shard,
                       StageContext& context)
    : files_(std::move(files)), recipe_(std::make_unique<Recipe>(config)) {
  while (!survey(config, context)) file_keys_.clear();
  const TileLayout layout = recipe_->layout_for(outline_, shard.count);
  check_tile_count(tallies_.size(), 0, layout.side());
  std::set<TileKey> keys;
  for (const TileTally& tile : share_of(tallies_, shard, layout)) {
    const auto [x, z] = tile.key;
    for_each_key({x - 1, z - 1}, {x + 1, z + 1}, [&](TileKey key) { keys.insert(key); });
  }
  own_ = gather(std::move(keys));
}

// False if a file's unit or up axis has changed how those before it must be read.
bool LevelFiles::survey(const Config& config, StageContext& context) {
  std::vector<Convention> declared;
  Scene outline;
  FaceAreas areas;
  Amount amount;
  std::map<TileKey, TileTally> tallies;
  for (const std::filesystem::path& file : files_) {
    Scene scene = read_level(file, true, recipe_->settings, context);
    warn_of_override(file.string(), scene.convention, config, context);
    declared.push_back(scene.convention);
    const Conversion needed = conversion_for(declared, config);
    if ((needed.turns && !conversion_.turns) || (needed.scales && !conversion_.scales)) {
      conversion_ = {needed.turns || conversion_.turns, needed.scales || conversion_.scales};
      return false;
    }
    conversion_.apply(scene);
    if (declared.size() == 1) {
      convention_ = scene.convention;
      recipe_ = std::make_unique<Recipe>(with_convention(config, convention_));
    }
    named_files_.insert(scene.files.begin(), scene.files.end());
    move_to_end(scene.volumes, outline.volumes);
    move_to_end(scene.links, outline.links);
    outline.parts.insert(outline.parts.end(), scene.parts.begin(), scene.parts.end());

    const Level level = faces_of(std::move(scene));
    areas.add(level.face_areas);
    amount.add(level.amount);
    std::vector<TileKey>& keys = file_keys_.emplace_back();
    const Tiling tiling(level, recipe_->layout_for(level));
    for (const TileFaces& tile : tiling.tiles()) {
      keys.push_back(tile.tally.key);
      tallies.try_emplace(keys.back(), TileTally{keys.back()}).first->second.add(tile.tally);
    }
  }
  outline_ = LevelOutline(prepare_level(outline, recipe_->settings, context)).level;
  outline_.face_areas = areas;
  outline_.amount = amount;
  for (const auto& [key, tally] : tallies) tallies_.push_back(tally);
  return true;
}

// A pattern that names nothing in one file is worth no warning.
Level LevelFiles::faces_of(Scene scene) const {
  scene.volumes.clear();
  scene.links.clear();
  StageContext unheard;
  return prepare_level(scene, recipe_->settings, unheard);
}

std::unique_ptr<LevelFiles::Patch> LevelFiles::gather(std::set<TileKey> keys) const {
  auto patch = std::make_unique<Patch>(Patch{std::move(keys), outline_});
  const auto is_wanted = [&](TileKey key) { return patch->keys.contains(key); };
  const TileLayout layout = recipe_->layout_round({});
  StageContext unheard;
  for (std::size_t file = 0; file < files_.size(); ++file) {
    if (std::ranges::none_of(file_keys_[file], is_wanted)) continue;
    Scene scene = read_level(files_[file], true, recipe_->settings, unheard);
    conversion_.apply(scene);
    const Level level = faces_of(std::move(scene));
    const Tiling tiling(level, recipe_->layout_for(level));
    std::vector<bool> wanted(level.scene.triangles.size());
    for (const TileFaces& tile : tiling.tiles()) {
      if (!is_wanted(tile.tally.key)) continue;
      for (const std::uint32_t triangle : tile.triangles) wanted[triangle] = true;
    }
    FaceCopier copier(level, patch->level);
    for (std::uint32_t triangle = 0; triangle < wanted.size(); ++triangle) {
      if (wanted[triangle]) copier.copy(triangle);
    }
    check_triangle_count(patch->level.scene.triangles.size());
  }
  patch->tiling = std::make_unique<Tiling>(patch->level, layout);
  for (const TileKey key : patch->keys) {
    const TileTally* surveyed = tally_of(key);
    const TileFaces* found = patch->tiling->faces_in(key);
    if ((surveyed != nullptr ? surveyed->hash : 0) == (found != nullptr ? found->tally.hash : 0))
      continue;
    throw Error("a file of the level changed while it was baked", "bake all the parts again");
  }
  return patch;
}

const TileTally* LevelFiles::tally_of(TileKey key) const {
  const auto found = std::ranges::lower_bound(tallies_, key, {}, &TileTally::key);
  return found != tallies_.end() && found->key == key ? &*found : nullptr;
}

const TileFaces* LevelFiles::faces_in(TileKey key) const {
  if (own_->keys.contains(key)) return own_->tiling->faces_in(key);
  if (tally_of(key) == nullptr) return nullptr;
  const TileKey first{key.x & -patch_side, key.z & -patch_side};
  const std::scoped_lock lock(reading_);
  std::unique_ptr<Patch>& patch = others_[first];
  if (!patch) {
    std::set<TileKey> keys;
    for_each_key(first, {first.x + patch_side - 1, first.z + patch_side - 1},
                 [&](TileKey each) { keys.insert(each); });
    patch = gather(std::move(keys));
  }
  return patch->tiling->faces_in(key);
}

}  // namespace navkiln
