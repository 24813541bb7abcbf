#include "reuse.hpp"

#include <set>

namespace navkiln {
namespace {

bool lies_on(const Bounds& box, const std::set<TileKey>& tiles, const TileLayout& layout) {
  if (box.empty()) return true;
  const double rounding = layout.grid().cell / 64;
  const TileKey first = layout.key_at(box.low - Vec3{rounding, 0, rounding});
  const TileKey last = layout.key_at(box.high + Vec3{rounding, 0, rounding});
  for (std::int64_t z = first.z; z <= last.z; ++z) {
    for (std::int64_t x = first.x; x <= last.x; ++x) {
      if (!tiles.contains({x, z})) return false;
    }
  }
  return true;
}

}  // namespace

BakedTiles tiles_kept_in(const MeshSet* earlier) {
  BakedTiles tiles;
  if (earlier == nullptr || !earlier->record) return tiles;
  for (const auto& [key, block] : earlier->record->baked) {
    try {
      tiles.emplace_hint(tiles.end(), key, BakedTile::from(block));
    } catch (const Error&) {
      continue;
    }
  }
  return tiles;
}

std::vector<TileOrder> order_tiles(std::span<const TileTally> wanted, const BakedTiles& earlier,
                                   const TiledLevel& faces, const TileLayout& layout,
                                   Amount whole) {
  std::vector<TileOrder> orders;
  std::set<TileKey> unchanged;
  for (const TileTally& tally : wanted) {
    TileOrder& order = orders.emplace_back(TileOrder{faces.faces_in(tally.key)});
    const auto found = earlier.find(tally.key);
    if (found == earlier.end() || found->second->faces != tally.hash) continue;
    order.earlier = found->second;
    unchanged.insert(unchanged.end(), tally.key);
  }
  for (TileOrder& order : orders) {
    if (!order.earlier) continue;
    const ShellPremises& premises = order.earlier->premises;
    order.is_in_doubt = premises.has_open_faces || !whole.is_at_least(premises.least_level) ||
                        !lies_on(premises.reach, unchanged, layout) ||
                        !lies_on(premises.sky_reach, unchanged, layout);
  }
  return orders;
}

}  // namespace navkiln
