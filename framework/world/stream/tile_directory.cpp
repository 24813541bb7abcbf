#include "tile_directory.hpp"

#include <algorithm>

#include "sort_unique.hpp"

namespace navkiln::streaming {

void add_tiles(const TileSet& more, TileSet& tiles) {
  const auto known = static_cast<std::ptrdiff_t>(tiles.size());
  tiles.insert(tiles.end(), more.begin(), more.end());
  std::ranges::inplace_merge(tiles, tiles.begin() + known);
  tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
}

Bounds column_round(Vec3 one, Vec3 other, double margin) {
  Bounds box{one, one};
  box.add(other);
  return box.grown({margin, infinity, margin});
}

double distance_to_box(Vec3 point, const Bounds& box) {
  return ground_distance(point, {std::clamp(point.x, box.low.x, box.high.x), 0,
                                 std::clamp(point.z, box.low.z, box.high.z)});
}

TileDirectory::TileDirectory(Overview overview, TileGrid grid)
    : overview_(std::move(overview)), grid_(grid), overhangs_(list_overhanging()) {}

std::vector<Bounds> TileDirectory::list_overhanging() {
  std::vector<Bounds> boxes;
  for (const TileId tile : overview_.tiles.ids()) {
    if (overview_.tiles[tile].overhang <= slack()) continue;
    overhanging_.push_back(tile);
    boxes.push_back(box_of(tile));
  }
  return boxes;
}

Bounds TileDirectory::box_of(TileId tile) const {
  const double margin = std::max<double>(overview_.tiles[tile].overhang, slack());
  return grid_.square(overview_.tiles[tile].key).grown({margin, 0, margin});
}

TileSet TileDirectory::touching(const Bounds& region, const Accepts& accepts) const {
  TileSet found;
  const auto offer = [&](TileId tile) {
    if (!accepts || accepts(box_of(tile))) found.push_back(tile);
  };
  const Bounds wider = region.grown({slack(), 0, slack()});
  const TileKey first = grid_.key_at(wider.low);
  const TileKey last = grid_.key_at(wider.high);
  const Table<TileId, TileSummary>& tiles = overview_.tiles;
  const auto from = [&](TileKey key) {
    return std::ranges::lower_bound(tiles, key, {}, &TileSummary::key);
  };
  for (auto tile = from(first); tile != tiles.end() && tile->key <= last;) {
    const TileKey key = tile->key;
    if (key.x < first.x || key.x > last.x) {
      tile = from({first.x, key.x < first.x ? key.z : key.z + 1});
    } else {
      offer(TileId(tile++ - tiles.begin()));
    }
  }
  if (overhanging_.empty()) return found;
  overhangs_.for_each_touching(region, [&](std::uint32_t index) { offer(overhanging_[index]); });
  sort_unique(found);
  return found;
}

TileSet TileDirectory::near(Vec3 point, double reach) const {
  return touching(column_round(point, point, reach),
                  [&](const Bounds& box) { return distance_to_box(point, box) <= reach; });
}

TileSet TileDirectory::along(Vec3 from, Vec3 to, double reach) const {
  return touching(column_round(from, to, reach), [&](const Bounds& box) {
    const Vec3 middle{(box.low.x + box.high.x) / 2, 0, (box.low.z + box.high.z) / 2};
    return ground_distance(middle, nearest_on_segment(middle, from, to)) <=
           ground_distance(middle, box.low) + reach;
  });
}

}  // namespace navkiln::streaming
