#include "record_keeping.hpp"

namespace navkiln {

bool keeps_geometry(const Recipe& recipe, Shard shard) {
  return recipe.settings.rebake || (shard.count > 1 && recipe.island_limit() == infinity);
}

std::shared_ptr<const BakeRecord> make_record(const Recipe& recipe, const TileLayout& layout,
                                              Shard shard, const BakedTiles& tiles,
                                              RecordBlocks geometry, LevelOutline outline) {
  BakeRecord record{.shard = shard, .baked = {tiles.begin(), tiles.end()}};
  if (keeps_geometry(recipe, shard)) record.geometry = std::move(geometry);
  if (shard.count > 1 || recipe.settings.rebake) {
    for (const auto& [key, tile] : tiles) outline.limits.add(tile->premises, layout.square(key));
    record.outline = std::make_shared<const LevelOutline>(std::move(outline));
  }
  return std::make_shared<const BakeRecord>(std::move(record));
}

// A level that is baked as one tile is still stored in many.
TileGrid stored_tiles(const TileLayout& layout) {
  constexpr int usual_side = 128;
  return {(layout.side() > 0 ? layout.side() : usual_side) / (1 / layout.grid().cell)};
}

}  // namespace navkiln
