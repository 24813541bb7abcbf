#include "tiled_ground.hpp"

#include <algorithm>

#include "mesh_builder.hpp"

namespace navkiln::carving {
namespace {

// It differs between any two keys that are less than 2^32 apart.
std::uint64_t id_of(TileKey key) {
  return static_cast<std::uint64_t>(key.x) << 32 | static_cast<std::uint32_t>(key.z);
}

}  // namespace

GroundTables::GroundTables(const MeshView& original, const AreaCounts& counts, TileGrid grid)
    : vertices(original.vertices),
      corners(original.corners),
      polygons(original.polygons),
      users(Paged<VertexId, std::uint32_t>()),
      area_counts(counts),
      grid_(grid),
      boxes_(grid.side),
      homes_(Paged<PolygonId, const LaidTile*>()) {}

void GroundTables::for_each_touching(const Bounds& region, const Visit& visit) const {
  boxes_.for_each_touching(region, visit);
}

std::vector<const LaidTile*> GroundTables::in_order() const {
  std::vector<const LaidTile*> all;
  tiles_.for_each([&](const LaidTile& tile) { all.push_back(&tile); });
  std::ranges::sort(all, {}, [](const LaidTile* tile) { return tile->source->key; });
  return all;
}

// Its walls count all over its square, and its polygons may stick out of that.
Bounds GroundTables::box_of(const LaidTile& tile) const {
  Bounds box = grid_.square(tile.source->key);
  box.add(tile.tree.bounds());
  return box;
}

void GroundTables::insert(const std::shared_ptr<const LaidTile>& tile) {
  tiles_.set(tile->source->key, tile);
  boxes_.insert(box_of(*tile), id_of(tile->source->key), tile);
  if (tile->polygons.empty()) return;
  homes_.grow_to(tile->polygons.last.value);
  for (const PolygonId polygon : tile->polygons) homes_.write(polygon) = tile.get();
  const auto next =
      std::ranges::lower_bound(laid_, tile->polygons.first, {}, &IdRange<PolygonId>::first);
  laid_.insert(next, tile->polygons);
}

// The tables that these were copied from keep it alive.
void GroundTables::erase(const LaidTile& tile) {
  tiles_.set(tile.source->key, nullptr);
  boxes_.erase(box_of(tile), id_of(tile.source->key));
  if (tile.polygons.empty()) return;
  laid_.erase(std::ranges::lower_bound(laid_, tile.polygons.first, {}, &IdRange<PolygonId>::first));
}

void GroundTables::seal(const MeshView& limits) {
  vertices.seal(limits.vertices.size());
  corners.seal(limits.corners.size());
  polygons.seal(limits.polygons.size());
  users.seal(limits.vertices.size());
  homes_.seal(limits.polygons.size());
}

TiledGround::TiledGround(const MeshLookup& original, GroundTables tables)
    : MeshLookup({original.index().original, original.index().tree, &walls_, &tables_,
                  std::max(original.epsilon(), rounding_within(tables.bounds()))}),
      tables_(std::move(tables)),
      walls_(*original.index().walls, tables_) {
  show({.original = original.mesh().original,
        .vertices = tables_.vertices.view(),
        .corners = tables_.corners.view(),
        .polygons = tables_.polygons.view()});
}

}  // namespace navkiln::carving
