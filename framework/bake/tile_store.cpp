#include "tile_store.hpp"

#include <fmt/core.h>

#include "bakery.hpp"
#include "mesh_tile.hpp"
#include "tile_geometry.hpp"

namespace navkiln {

TileLevel::TileLevel(TileKey key, Level triangles, const Level& whole, const TileLayout& layout)
    : level(std::move(triangles)), faces(all_faces_in(key, level)) {
  std::set<std::string> names(level.area_names.begin(), level.area_names.end());
  names.insert(whole.area_names.begin(), whole.area_names.end());
  const std::vector<std::string> own = std::exchange(level.area_names, area_list(std::move(names)));
  for (Area& area : level.part_areas)
    area = find_area(level.area_names, own[static_cast<std::size_t>(area)]);
  for (const Volume& volume : whole.scene.volumes) {
    if (reaches(bounds_of(volume), key, layout)) level.scene.volumes.push_back(volume);
  }
}

template <class Tile, class Decode>
std::shared_ptr<const Tile> StoredTiles::find(TileKey key, const RecordBlocks& blocks,
                                              Kept<Tile>& kept, const Decode& decode) const {
  constexpr std::size_t most_kept = 256;
  const auto block = blocks.find(key);
  if (block == blocks.end()) return nullptr;
  const std::scoped_lock lock(mutex_);
  if (const auto known = kept.find(key); known != kept.end()) return known->second;
  if (kept.size() == most_kept) kept.erase(kept.begin());
  try {
    return kept.emplace(key, decode(block->second)).first->second;
  } catch (const DamagedTiles&) {
    throw;
  } catch (const Error& fault) {
    throw DamagedTiles(fmt::format("the mesh file is damaged in the tile ({}, {}): {}", key.x,
                                   key.z, fault.what()),
                       "bake the level again");
  }
}

std::shared_ptr<const TileLevel> StoredTiles::level(TileKey key) const {
  return find(key, record_.geometry, levels_, [&](const auto& block) {
    return std::make_shared<const TileLevel>(key, decode_geometry(*block), whole_, layout_);
  });
}

std::shared_ptr<const BakedTile> StoredTiles::baked(TileKey key) const {
  return find(key, record_.baked, baked_, BakedTile::from);
}

std::shared_ptr<const TileLevel> TileStore::level(TileKey key) const {
  const EditedTile* edited = edited_.find(key);
  return edited != nullptr ? edited->level : stored_.level(key);
}

std::shared_ptr<const BakedTile> TileStore::baked(TileKey key) const {
  const EditedTile* edited = edited_.find(key);
  return edited != nullptr ? edited->baked : stored_.baked(key);
}

const TileFaces* TileStore::faces_in(TileKey key) const {
  std::shared_ptr<const TileLevel> found = level(key);
  if (!found) return nullptr;
  const std::scoped_lock lock(mutex_);
  return &(*lent_.insert(std::move(found)).first)->faces;
}

// A few squares are looked up, and for many the edited tiles are gone through.
std::set<TileKey> TileStore::keys_in(TileKey first, TileKey last) const {
  constexpr double few = 1024;
  std::set<TileKey> keys;
  for_each_tile_in(stored_.record().geometry, first, last,
                   [&](TileKey key, const auto&) { keys.insert(key); });
  if (static_cast<double>(last.x - first.x + 1) * static_cast<double>(last.z - first.z + 1) <=
      few) {
    for_each_key(first, last, [&](TileKey key) {
      if (edited_.find(key) != nullptr) keys.insert(key);
    });
    return keys;
  }
  edited_.for_each([&](const EditedTile& tile) {
    const auto [x, z] = tile.key;
    if (x >= first.x && x <= last.x && z >= first.z && z <= last.z) keys.insert(tile.key);
  });
  return keys;
}

}  // namespace navkiln
