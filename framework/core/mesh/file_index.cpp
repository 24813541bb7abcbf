#include "file_index.hpp"

#include <algorithm>
#include <functional>

#include "mesh_tables.hpp"

namespace navkiln {

std::string encode_index(const FileIndex& index) {
  FlatBufferBuilder builder;
  const auto set = encode(builder, index.set);
  const auto sizes = store<schema::MeshSize>(builder, index.sizes);
  const auto blocks = store<schema::Block>(builder, index.blocks);
  return finished(builder, schema::CreateIndex(builder, set, sizes, index.set.tiles.side, blocks,
                                               index.shard.index, index.shard.count));
}

FileIndex decode_index(std::string_view bytes) {
  const auto& stored = verified<schema::Index>(bytes);
  FileIndex index{.set = decode(*stored.set()),
                  .shard = {stored.shard_index(), stored.shard_count()}};
  index.set.tiles.side = stored.tile_side();
  fetch(*stored.sizes(), index.sizes);
  fetch(*stored.blocks(), index.blocks);

  if (!std::isnormal(index.set.tiles.side) || index.set.tiles.side < 0) {
    throw Error("its tiles have no size");
  }
  if (index.shard.index < 0 || index.shard.index >= index.shard.count) {
    throw Error("it is no share of its bake");
  }
  if (index.sizes.size() != index.set.meshes.size()) throw Error("not every mesh has one size");
  for (std::size_t agent = 0; agent < index.sizes.size(); ++agent) {
    if (!index.set.meshes[agent]->polygons.empty()) throw Error("its index holds polygons");
    if (index.sizes[agent].walls_of > agent) throw Error("a mesh has the walls of no other");
  }
  const auto is_astray = [&](const Block& block) {
    return !is_in_range(block.key) ||
           (block.kind <= BlockKind::walls && block.agent >= index.sizes.size());
  };
  if (std::ranges::any_of(index.blocks, is_astray) ||
      std::ranges::adjacent_find(index.blocks, std::greater_equal(), &Block::order) !=
          index.blocks.end()) {
    throw Error("its blocks are out of order or out of range");
  }
  return index;
}

std::string encode_tile(const MeshTile& tile, const TileNumbers& numbers) {
  FlatBufferBuilder builder;
  const auto mesh = encode(builder, tile.mesh, {});
  const auto portals = store<schema::Portal>(builder, numbers.portals);
  const auto polygons = store<schema::PolygonNumbers>(builder, numbers.polygons);
  const auto vertices = store<std::uint32_t>(builder, numbers.vertices);
  const auto points = store<std::uint32_t>(builder, numbers.points);
  const auto links = store<std::uint32_t>(builder, numbers.links);
  return finished(
      builder, schema::CreateMeshTile(builder, mesh, portals, polygons, vertices, points, links));
}

MeshTile decode_tile(std::string_view bytes, TileNumbers& numbers) {
  const auto& stored = verified<schema::MeshTile>(bytes);
  MeshTile tile{.mesh = decode(*stored.mesh())};
  const NavMesh& mesh = tile.mesh;
  fetch(*stored.portals(), numbers.portals);
  fetch(*stored.polygons(), numbers.polygons);
  fetch(*stored.vertices(), numbers.vertices);
  fetch(*stored.detail_points(), numbers.points);
  fetch(*stored.links(), numbers.links);
  if (numbers.polygons.size() != mesh.polygons.size() ||
      numbers.vertices.size() != mesh.vertices.size() ||
      numbers.points.size() != mesh.surface.points.size() ||
      numbers.links.size() != mesh.links.size()) {
    throw Error("not all of its parts have one number");
  }
  for (const TileNumbers::OfPortal& portal : numbers.portals) {
    if (!mesh.corners.holds(portal.corner) || mesh.corners[portal.corner].neighbour.valid() ||
        (!tile.portals.empty() && portal.corner <= tile.portals.back())) {
      throw Error("a portal is no free edge");
    }
    tile.portals.push_back(portal.corner);
  }
  return tile;
}

std::string encode_walls(const WallPanels& walls) {
  FlatBufferBuilder builder;
  return finished(builder, encode(builder, walls));
}

WallPanels decode_walls(std::string_view bytes) { return decode(verified<schema::Walls>(bytes)); }

}  // namespace navkiln
