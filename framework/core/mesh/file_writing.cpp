#include "file_writing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/kit/geometry/bounds.hpp>

#include "bake_record.hpp"
#include "file_header.hpp"
#include "file_index.hpp"
#include "graph_builder.hpp"
#include "mesh_builder.hpp"
#include "parallel.hpp"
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

struct CutTile {
  MeshTile tile;
  TileNumbers numbers;
  std::vector<WrittenBlock> blocks;
};

void encode_blocks(CutTile& cut, const TileWays& ways, std::uint16_t agent, bool with_walls) {
  const MeshTile& tile = cut.tile;
  const TileNumbers& numbers = cut.numbers;
  if (!numbers.vertices.empty() || !numbers.points.empty() || !numbers.links.empty()) {
    add_block({.key = tile.key, .agent = agent}, encode_tile(tile, numbers), cut.blocks);
  }
  if (with_walls && !tile.mesh.walls.panels.empty()) {
    add_block({.key = tile.key, .kind = BlockKind::walls, .agent = agent},
              encode_walls(tile.mesh.walls), cut.blocks);
  }
  if (!ways.gates.empty()) {
    add_block({.key = tile.key, .kind = BlockKind::ways, .agent = agent}, encode_ways(ways),
              cut.blocks);
  }
}

// The tiles are cut a batch at a time, and the threads share each batch. `stored` is the index as
// a reader gets it.
void add_mesh(const MeshSet& set, std::uint16_t agent, const FileIndex& stored, int threads,
              std::vector<WrittenBlock>& blocks) {
  constexpr std::size_t batch_size = 256;
  TileCutter cutter(*set.meshes[agent], stored.set.tiles);
  const std::vector<TileKey> keys = cutter.keys();
  GraphBuilder graph(set, stored.set, agent, keys);
  for (std::size_t first = 0; first < keys.size(); first += batch_size) {
    std::vector<CutTile> batch(std::min(batch_size, keys.size() - first));
    for (std::size_t i = 0; i < batch.size(); ++i) {
      batch[i].tile = cutter.cut(keys[first + i], &batch[i].numbers);
    }
    ParallelLoop(batch.size(), threads).run([&](std::size_t i, int /*job*/) {
      encode_blocks(batch[i], graph.add(TileId(first + i), batch[i].tile, batch[i].numbers), agent,
                    stored.sizes[agent].walls_of == agent);
    });
    for (CutTile& cut : batch) std::ranges::move(cut.blocks, std::back_inserter(blocks));
  }
  add_block({.kind = BlockKind::overview, .agent = agent}, encode_overview(graph.overview()),
            blocks);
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

std::vector<std::string> write_mesh_file(const MeshSet& set, int threads) {
  if (set.meshes.size() > UINT16_MAX) throw Error("a file holds at most 65,535 agents");
  for (const auto& mesh : set.meshes) require_sound(*mesh);
  FileIndex index{.set = set, .shard = set.record ? set.record->shard : Shard()};
  if (!std::isnormal(set.tiles.side) || set.tiles.side < 0) index.set.tiles = suitable_tiles(set);

  for (std::size_t agent = 0; agent < set.meshes.size(); ++agent) {
    const NavMesh& mesh = *set.meshes[agent];
    index.set.meshes[agent] = std::make_shared<const NavMesh>(empty_like(mesh));
    index.sizes.push_back(size_of(set, agent));
  }
  const FileIndex stored = decode_index(encode_index(index));
  std::vector<WrittenBlock> blocks;
  for (std::size_t agent = 0; agent < set.meshes.size(); ++agent) {
    add_mesh(set, static_cast<std::uint16_t>(agent), stored, threads, blocks);
  }
  if (std::ranges::any_of(index.sizes, [](const MeshSize& size) { return size.links > 0; })) {
    add_block({.kind = BlockKind::link_names}, encode_link_names(set), blocks);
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
