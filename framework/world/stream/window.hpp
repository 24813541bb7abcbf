#pragma once

#include <memory>
#include <vector>

#include "streamed_file.hpp"
#include "tile_ways.hpp"

namespace navkiln {
class Version;
}  // namespace navkiln

namespace navkiln::streaming {

// A version of a streamed world with some of its tiles laid. It is queried like any other, and its
// ground ends in walls. Outside it, polygons go by their numbers in the whole mesh.
class Window {
 public:
  // `version` has those tiles, which are in order.
  Window(std::shared_ptr<const Version> version,
         std::vector<std::shared_ptr<const StoredTile>> tiles, std::shared_ptr<const Charge> charge,
         const TileDirectory& directory);

  // The same tiles in a later version.
  [[nodiscard]] std::shared_ptr<const Window> in(std::shared_ptr<const Version> version) const;

  [[nodiscard]] const std::shared_ptr<const Version>& version() const { return version_; }
  [[nodiscard]] const TileSet& tiles() const { return ids_; }
  [[nodiscard]] bool has(TileId tile) const;
  [[nodiscard]] bool has_all(const TileSet& tiles) const;

  // For one that it has.
  [[nodiscard]] const std::shared_ptr<const StoredTile>& source(TileId tile) const {
    return tiles_[rank_of(tile)];
  }
  [[nodiscard]] PlacedTile placed(TileId tile) const;

  // For its own polygons. A piece has the number of the polygon that it was carved from.
  [[nodiscard]] TileId tile_of(PolygonId polygon) const { return source_of(polygon).id; }
  [[nodiscard]] PolygonId to_whole(PolygonId polygon) const;

  // The uncarved polygon for a number of the whole mesh, if it is at that point, with Y up.
  [[nodiscard]] PolygonId from_whole(PolygonId number, Vec3 point) const;

 private:
  [[nodiscard]] std::size_t rank_of(TileId tile) const;
  [[nodiscard]] const StoredTile& source_of(PolygonId polygon) const;

  std::shared_ptr<const Version> version_;
  std::vector<std::shared_ptr<const StoredTile>> tiles_;
  TileSet ids_;
  std::vector<PolygonId> first_polygons_;  // beside the tiles
  std::shared_ptr<const Charge> charge_;
  const TileDirectory& directory_;
};

}  // namespace navkiln::streaming
