#pragma once

#include <array>
#include <memory>
#include <vector>

#include "mesh_lookup.hpp"
#include "paged_store.hpp"
#include "same_item.hpp"
#include "shared_box_tree.hpp"

namespace navkiln::carving {

// How many polygons each area type has.
using AreaCounts = std::array<std::uint32_t, 256>;

// The uncarved polygons of a version in which tiles were swapped, under the version's own numbers.
// Pieces are gaps here, and so are the originals that have gone, whose numbers are never used
// again. A copy shares nearly all of its memory.
class GroundTables final : public LaidTiles {
 public:
  GroundTables(const MeshView& original, const AreaCounts& counts, TileGrid grid);

  PagedStore<VertexId, Vec3, SameItem> vertices;
  PagedStore<CornerId, Corner, SameItem> corners;
  PagedStore<PolygonId, Polygon, SameItem> polygons;
  PagedStore<VertexId, std::uint32_t, SameItem> users;  // the corners at each vertex of a tile
  AreaCounts area_counts;
  bool has_changed_original = false;  // so that it does not come back when the last tile goes

  [[nodiscard]] const TileGrid& grid() const override { return grid_; }
  [[nodiscard]] bool has_replaced(TileKey key) const override { return find(key) != nullptr; }
  [[nodiscard]] const LaidTile& tile_of(PolygonId laid) const override { return *homes_[laid]; }
  void for_each_touching(const Bounds& region, const Visit& visit) const override;

  [[nodiscard]] const LaidTile* find(TileKey key) const { return tiles_.find(key); }
  [[nodiscard]] bool empty() const { return tiles_.empty(); }
  [[nodiscard]] Bounds bounds() const { return boxes_.bounds(); }
  [[nodiscard]] std::span<const IdRange<PolygonId>> laid() const { return laid_; }
  [[nodiscard]] std::vector<const LaidTile*> in_order() const;

  // These only list a tile. Its polygons are the caller's to write.
  void insert(const std::shared_ptr<const LaidTile>& tile);
  void erase(const LaidTile& tile);

  // Ends a change. The version's numbers are below the sizes of `limits`.
  void seal(const MeshView& limits);

 private:
  [[nodiscard]] Bounds box_of(const LaidTile& tile) const;

  TileGrid grid_;
  SharedMap<TileKey, LaidTile> tiles_;
  SharedBoxTree<LaidTile> boxes_;
  PagedStore<PolygonId, const LaidTile*, SameItem> homes_;
  std::vector<IdRange<PolygonId>> laid_;  // in order
};

// The host's queries on those tables. It knows of no links or islands.
class TiledGround final : public MeshLookup {
 public:
  TiledGround(const MeshLookup& original, GroundTables tables);

  [[nodiscard]] const GroundTables& tables() const { return tables_; }

  [[nodiscard]] std::span<const PolygonId> replaced() const override { return {}; }
  [[nodiscard]] IdRange<PolygonId> pieces(PolygonId original) const override {
    return {original, original + (mesh().is_gap(original) ? 0 : 1)};
  }
  [[nodiscard]] PolygonId origin(PolygonId polygon) const override { return polygon; }
  [[nodiscard]] IslandId island(PolygonId /*polygon*/) const override { return {}; }
  [[nodiscard]] std::span<const IdRange<PolygonId>> laid() const override { return tables_.laid(); }

 private:
  GroundTables tables_;
  WallIndex walls_;
};

}  // namespace navkiln::carving
