#include "tile_laying.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/error.hpp>

#include "portal_joining.hpp"
#include "sort_unique.hpp"

namespace navkiln::carving {
namespace {

std::string label_of(TileKey key) { return fmt::format("the tile ({}, {})", key.x, key.z); }

// The tiles' meshes are taken to be sound, as a bake or a load has checked them.
void require_valid(const TileSwap& swap, const VersionState& state, Memory* memory) {
  const double side = swap.grid.side;
  if (!(side > 0 && side < infinity)) {
    throw Error(fmt::format("the tiles' side is {}", side), "give a finite number above 0");
  }
  if (state.tiled && state.tiled->tables().grid() != swap.grid) {
    throw Error(fmt::format("the tiles' side is {}, but that of those in the world is {}", side,
                            state.tiled->tables().grid().side),
                "cut them all on one grid");
  }
  Array<TileKey> keys(memory);
  for (const auto& tile : swap.tiles) {
    if (!tile) throw Error("a tile of the swap is missing", "give an empty one to clear a square");
    const auto is_an_edge = [&](CornerId portal) { return tile->mesh.corners.holds(portal); };
    if (!std::ranges::all_of(tile->portals, is_an_edge)) {
      throw Error(label_of(tile->key) + " has a portal that is none of its edges", "cut it again");
    }
    keys.push_back(tile->key);
  }
  std::ranges::sort(keys);
  if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
    throw Error(label_of(*twice) + " is in the swap twice", "give one for each square");
  }
}

GroundTables copy_of_ground(const VersionState& state, TileGrid grid) {
  if (state.tiled) return state.tiled->tables();
  return {state.original->index.mesh(), state.original->area_counts, grid};
}

class TileLayer {
 public:
  TileLayer(VersionState& state, TileGrid grid, Memory* memory)
      : state_(state),
        original_(state.original->index.index()),
        memory_(memory),
        tables_(copy_of_ground(state, grid)),
        joiner_(tables_, state.ground(),
                state.tiled ? state.tiled->tables().users.view() : Paged<VertexId, std::uint32_t>(),
                memory),
        change_(memory) {}

  GroundChange run(std::span<const std::shared_ptr<const MeshTile>> tiles) && {
    for (const auto& tile : tiles) change_.regions.push_back(clear(tile->key));
    joiner_.lift(change_.lifted);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      if (has_effect(*tiles[i])) change_.regions[i].add(lay(tiles[i]).tree.bounds());
    }
    for (const auto& tile : tiles) join_portals(*tile);
    finish();
    return std::move(change_);
  }

 private:
  // Lists the polygons of a square, and returns a box round it and them.
  Bounds clear(TileKey key) {
    const Bounds square = tables_.grid().square(key);
    Bounds region = square;
    const auto lift = [&](PolygonId polygon) {
      --tables_.area_counts[static_cast<std::size_t>(tables_.polygons[polygon].area)];
      change_.lifted.push_back(polygon);
    };
    if (const LaidTile* tile = tables_.find(key)) {
      for (const PolygonId polygon : tile->polygons) lift(polygon);
      region.add(tile->tree.bounds());
      change_.gone.push_back(tile);
      tables_.erase(*tile);
      return region;
    }
    const Bounds near = square.grown({original_.epsilon, 0, original_.epsilon});
    original_.for_each_touching(near, [&](PolygonId polygon, const Bounds& box) {
      if (tables_.polygons[polygon].corners.empty()) return;
      if (tables_.grid().key_at(state_.mesh().centre(polygon)) != key) return;
      lift(polygon);
      region.add(box);
      tables_.has_changed_original = true;
    });
    return region;
  }

  // An empty tile is kept only to hide the original's walls.
  [[nodiscard]] bool has_effect(const MeshTile& tile) const {
    return !tile.mesh.polygons.empty() || !tile.mesh.walls.panels.empty() ||
           original_.walls->may_touch(tables_.grid().square(tile.key));
  }

  const LaidTile& lay(const std::shared_ptr<const MeshTile>& source) {
    const NavMesh& mesh = source->mesh;
    const auto tile =
        std::make_shared<const LaidTile>(source, state_.polygons.take(mesh.polygons.size()),
                                         state_.corners.take(mesh.corners.size()),
                                         hold_areas(*source), original_.walls->tolerance());
    tables_.insert(tile);
    tables_.polygons.grow_to(tile->polygons.last.value);
    tables_.corners.grow_to(tile->corners.last.value);

    const Table<VertexId, VertexId> vertices = lay_vertices(*source);
    const PolygonId first_polygon = tile->polygons.first;
    const CornerId first_corner = tile->corners.first;
    for (const CornerId id : mesh.corners.ids()) {
      const Corner& own = mesh.corners[id];
      Corner corner{vertices[own.vertex], vertices[own.next_vertex]};
      if (own.twin.valid()) {
        corner.neighbour = first_polygon + own.neighbour.value;
        corner.twin = first_corner + own.twin.value;
      }
      tables_.corners.write(first_corner + id.value) = corner;
    }
    for (const PolygonId id : mesh.polygons.ids()) {
      const auto [first, last] = mesh.polygons[id].corners;
      const Area area = tile->areas[static_cast<std::size_t>(mesh.polygons[id].area)];
      tables_.polygons.write(first_polygon + id.value) = {
          .corners = {first_corner + first.value, first_corner + last.value}, .area = area};
      ++tables_.area_counts[static_cast<std::size_t>(area)];
      change_.laid.push_back(first_polygon + id.value);
    }
    return *tile;
  }

  std::vector<Area> hold_areas(const MeshTile& tile) {
    const NavMesh& mesh = tile.mesh;
    std::vector<Area> areas(mesh.area_names.size(), Area::blocked);
    for (const PolygonId polygon : mesh.polygons.ids()) {
      Area& area = areas[static_cast<std::size_t>(mesh.polygons[polygon].area)];
      if (area != Area::blocked) continue;
      area = state_.areas.hold(mesh.area_name(polygon), mesh.tags(polygon),
                               [&] { return label_of(tile.key); });
    }
    return areas;
  }

  // The ends of portals come last. Most are soon given back for those of a neighbour, and so leave
  // one gap for later tiles to fill, and not one in every page.
  Table<VertexId, VertexId> lay_vertices(const MeshTile& tile) {
    const NavMesh& mesh = tile.mesh;
    Table<VertexId, std::uint32_t> users(mesh.vertices.size(), memory_);
    for (const Corner& corner : mesh.corners) ++users[corner.vertex];
    Table<VertexId, std::uint8_t> is_shared(mesh.vertices.size(), memory_);
    for (const CornerId portal : tile.portals) {
      is_shared[mesh.corners[portal].vertex] = is_shared[mesh.corners[portal].next_vertex] = 1;
    }
    Table<VertexId, VertexId> numbers(mesh.vertices.size(), memory_);
    for (const int shared : {0, 1}) {
      Array<VertexId> batch(memory_);
      batch.reserve(mesh.vertices.size());
      for (const VertexId own : mesh.vertices.ids()) {
        if (users[own] > 0 && is_shared[own] == shared) batch.push_back(own);
      }
      const IdRange<VertexId> taken = state_.vertices.take(batch.size());
      tables_.vertices.grow_to(taken.last.value);
      tables_.users.grow_to(taken.last.value);
      for (std::uint32_t i = 0; i < batch.size(); ++i) {
        const VertexId vertex = numbers[batch[i]] = taken.first + i;
        state_.vertices.write(vertex) = tables_.vertices.write(vertex) = mesh.vertices[batch[i]];
        tables_.users.write(vertex) = users[batch[i]];
      }
    }
    return numbers;
  }

  void join_portals(const MeshTile& source) {
    if (source.portals.empty()) return;
    const LaidTile& tile = *tables_.find(source.key);
    Table<CornerId, std::uint8_t> is_portal(source.mesh.corners.size(), memory_);
    for (const CornerId portal : source.portals) is_portal[portal] = 1;
    for (const PolygonId polygon : source.mesh.polygons.ids()) {
      for (const CornerId edge : source.mesh.polygons[polygon].corners) {
        if (is_portal[edge] == 0) continue;
        joiner_.join(tile.polygons.first + polygon.value, tile.corners.first + edge.value);
      }
    }
  }

  void finish() {
    change_.unused = std::move(joiner_.unused);
    std::ranges::sort(change_.unused);
    change_.altered = std::move(joiner_.altered);
    std::erase_if(change_.altered,
                  [&](PolygonId polygon) { return !state_.ground().has(polygon); });
    sort_unique(change_.altered);
    if (tables_.empty() && !tables_.has_changed_original) return;
    tables_.seal(state_.view());
    change_.ground = std::make_shared<TiledGround>(state_.original->index, std::move(tables_));
  }

  VersionState& state_;
  const GroundIndex& original_;
  Memory* memory_;
  GroundTables tables_;
  PortalJoiner joiner_;
  GroundChange change_;
};

}  // namespace

GroundChange lay_tiles(VersionState& state, const TileSwap& swap, Memory* memory) {
  require_valid(swap, state, memory);
  return TileLayer(state, swap.grid, memory).run(swap.tiles);
}

}  // namespace navkiln::carving
