#include "file_writing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>

#include "bake_record.hpp"
#include "file_header.hpp"
#include "file_index.hpp"
#include "mesh_builder.hpp"
#include "tile_cutter.hpp"
#include "validation.hpp"

namespace navkiln {
namespace {

struct WrittenBlock {
  Block entry;
  std::string bytes;
};

void add_block(Block entry, std::string bytes, std::vector<WrittenBlock>& blocks) {
  entry.checksum = checksum_of(bytes);
  entry.size = static_cast<std::uint32_t>(bytes.size());
  blocks.push_back({entry, std::move(bytes)});
}

void require_sound(const NavMesh& mesh) {
  const std::vector<std::string> faults = validate_structure(mesh);
  if (faults.empty()) return;
  throw Error(fmt::format("the mesh of the agent \"{}\" could not be loaded again: {}",
                          mesh.agent.name, faults.front()),
              "mend what made it; nothing was written");
}

// For a mesh that was not baked by tiles: a power of two, at which a tile has a few hundred
// polygons if they are spread evenly.
TileGrid suitable_tiles(const MeshSet& set) {
  constexpr double polygons_in_a_tile = 256;
  if (set.meshes.empty() || set.meshes.front()->polygons.empty()) return {};
  const NavMesh& mesh = *set.meshes.front();
  const Bounds bounds = kit::bounds_of(mesh.vertices);
  const double width = std::max({bounds.size().x, bounds.size().z, 1e-6});
  const double along_a_side =
      std::sqrt(static_cast<double>(mesh.polygons.size()) / polygons_in_a_tile);
  return {std::ldexp(1.0, std::ilogb(width / std::max(1.0, along_a_side)) + 1)};
}

MeshSize size_of(const MeshSet& set, std::size_t agent) {
  const NavMesh& mesh = *set.meshes[agent];
  const auto count = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
  std::uint32_t walls_of = 0;
  while (set.meshes[walls_of]->walls != mesh.walls) ++walls_of;
  return {count(mesh.vertices),
          count(mesh.corners),
          count(mesh.polygons),
          count(mesh.surface.points),
          count(mesh.surface.triangles),
          count(mesh.links),
          walls_of};
}

void add_mesh(const NavMesh& mesh, TileGrid grid, std::uint16_t agent, bool with_walls,
              std::vector<WrittenBlock>& blocks) {
  TileCutter cutter(mesh, grid);
  for (const TileKey key : cutter.keys()) {
    TileNumbers numbers;
    const MeshTile tile = cutter.cut(key, &numbers);
    if (!numbers.vertices.empty() || !numbers.points.empty() || !numbers.links.empty()) {
      add_block({.key = key, .agent = agent}, encode_tile(tile, numbers), blocks);
    }
    if (with_walls && !tile.mesh.walls.panels.empty()) {
      add_block({.key = key, .kind = BlockKind::walls, .agent = agent},
                encode_walls(tile.mesh.walls), blocks);
    }
  }
}

void add_record(const BakeRecord& record, std::vector<WrittenBlock>& blocks) {
  for (const auto& [key, block] : record.baked) {
    add_block({.key = key, .kind = BlockKind::baked}, block->bytes(), blocks);
  }
  for (const auto& [key, block] : record.geometry) {
    add_block({.key = key, .kind = BlockKind::geometry}, block->bytes(), blocks);
  }
  if (record.outline) add_block({.kind = BlockKind::outline}, record.outline->bytes(), blocks);
}

}  // namespace

std::vector<std::string> write_mesh_file(const MeshSet& set) {
  if (set.meshes.size() > UINT16_MAX) throw Error("a file holds at most 65,535 agents");
  for (const auto& mesh : set.meshes) require_sound(*mesh);
  FileIndex index{.set = set, .shard = set.record ? set.record->shard : Shard()};
  if (!std::isnormal(set.tiles.side) || set.tiles.side < 0) index.set.tiles = suitable_tiles(set);

  std::vector<WrittenBlock> blocks;
  for (std::size_t agent = 0; agent < set.meshes.size(); ++agent) {
    const NavMesh& mesh = *set.meshes[agent];
    index.set.meshes[agent] = std::make_shared<const NavMesh>(empty_like(mesh));
    const MeshSize& size = index.sizes.emplace_back(size_of(set, agent));
    add_mesh(mesh, index.set.tiles, static_cast<std::uint16_t>(agent), size.walls_of == agent,
             blocks);
  }
  if (set.record) add_record(*set.record, blocks);
  std::ranges::sort(blocks, {}, [](const WrittenBlock& block) { return block.entry.order(); });

  std::vector<std::string> pieces(2);
  for (WrittenBlock& block : blocks) {
    index.blocks.push_back(block.entry);
    pieces.push_back(std::move(block.bytes));
  }
  pieces[1] = encode_index(index);
  pieces[0] = header_for(pieces[1]);
  return pieces;
}

}  // namespace navkiln
