#pragma once

#include <compare>
#include <cstdint>
#include <navkiln/mesh_set.hpp>
#include <navkiln/shard.hpp>
#include <string>
#include <tuple>
#include <vector>

#include "mesh_tile.hpp"

// The index and the mesh blocks of format 2, which navkiln.fbs describes. Decoding throws an
// `Error` that says what is wrong.
namespace navkiln {

// NOLINTNEXTLINE(performance-enum-size): as wide as in the file, which may have newer kinds
enum class BlockKind : std::uint16_t {
  mesh,
  walls,
  baked,
  geometry,
  outline,
  ways,
  overview,
  link_names
};

struct Block {
  TileKey key;
  std::uint64_t checksum = 0;
  std::uint32_t size = 0;
  BlockKind kind = BlockKind::mesh;
  std::uint16_t agent = 0;

  [[nodiscard]] auto order() const { return std::tie(key, kind, agent); }
  [[nodiscard]] bool is_of_a_tile() const {
    return kind != BlockKind::outline && kind != BlockKind::overview &&
           kind != BlockKind::link_names;
  }
};

struct MeshSize {
  std::uint32_t vertices = 0;
  std::uint32_t corners = 0;
  std::uint32_t polygons = 0;
  std::uint32_t points = 0;
  std::uint32_t triangles = 0;
  std::uint32_t links = 0;
  std::uint32_t walls_of = 0;  // the agents of one bake have the same walls, which are stored once
};

struct FileIndex {
  MeshSet set;  // with empty meshes, and no record
  std::vector<MeshSize> sizes;
  std::vector<Block> blocks;
  Shard shard;
};

std::string encode_index(const FileIndex& index);
FileIndex decode_index(std::string_view bytes);

// Without its walls, which are a block of their own.
std::string encode_tile(const MeshTile& tile, const TileNumbers& numbers);
MeshTile decode_tile(std::string_view bytes, TileNumbers& numbers);

std::string encode_walls(const WallPanels& walls);
WallPanels decode_walls(std::string_view bytes);

}  // namespace navkiln
