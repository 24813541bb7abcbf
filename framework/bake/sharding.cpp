#include "sharding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bakery.hpp"

namespace navkiln {

std::span<const TileTally> share_of(std::span<const TileTally> tiles, Shard shard,
                                    const TileLayout& layout) {
  std::vector<double> work_before;
  double work = 0;
  for (const TileTally& tile : tiles) {
    work_before.push_back(work);
    work += static_cast<double>(cost_of(tile, layout) + 1);
  }
  const auto start_of = [&](int index) {
    const double before = std::floor(work * (1.0 * index / shard.count));
    return tiles.begin() + (std::ranges::lower_bound(work_before, before) - work_before.begin());
  };
  return {start_of(shard.index), start_of(shard.index + 1)};
}

void require_valid(Shard shard) {
  if (shard.index >= 0 && shard.index < shard.count) return;
  throw Error(fmt::format("there is no shard {} of {}", shard.index, shard.count),
              "its index counts from 0, and is less than their number");
}

}  // namespace navkiln
