#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "baked_tile.hpp"
#include "tiling.hpp"

namespace navkiln {

// No tile's premises need more, or reach farther beyond its square.
struct PremiseLimits {
  Amount least_level;
  double overhang = 0;
  double sky_overhang = 0;

  void add(const ShellPremises& premises, const Bounds& square);
};

// All of a level but its triangles: what it takes to join parts, or to bake some tiles again.
struct LevelOutline final : RecordBlock {
  LevelOutline() = default;
  explicit LevelOutline(const Level& whole);

  Level level;  // with its bounds and amount, but no parts or triangles

  // Only in a part of a bake: hashes that the others must share.
  std::uint64_t recipe = 0;
  std::uint64_t identity = 0;

  std::map<std::string, Bounds> parts;  // where the triangles of each name are

  PremiseLimits limits;
  std::set<TileKey> parted_tiles;  // as `Finished` has them

  void add_parts(const TileFaces& faces);

  [[nodiscard]] std::string bytes() const override;

  // Throws `Error` if the block is none.
  static LevelOutline from(const RecordBlock& block);
};

}  // namespace navkiln
