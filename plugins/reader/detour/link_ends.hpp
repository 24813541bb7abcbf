#pragma once

#include <map>
#include <span>

#include "tile_data.hpp"

namespace navkiln::detour {

// Finds where Detour attaches off-mesh connections when it loads the tiles.
class LinkEnds {
 public:
  explicit LinkEnds(std::span<const TileData> tiles);

  // Nothing if an end stays loose, so that no search takes the connection.
  [[nodiscard]] std::optional<std::array<Vec3, 2>> of(const LinkRecord& link,
                                                      const TileData& home) const;

 private:
  std::map<TilePlace, std::vector<const TileData*>> layers_;
};

}  // namespace navkiln::detour
