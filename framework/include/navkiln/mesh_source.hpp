#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <navkiln/error.hpp>
#include <navkiln/export.hpp>
#include <navkiln/layout_check.hpp>
#include <navkiln/tiles.hpp>
#include <span>
#include <string>
#include <string_view>

namespace navkiln {

// Where the bytes of a .navkiln file lie: on a disk, in memory or in a game's own archive.
struct NAVKILN_EXPORT MeshSource {
  std::string name;  // for messages
  std::uint64_t size = 0;

  // Fills `bytes` with those from `offset` on, or throws. Several threads may call it at once.
  std::function<void(std::uint64_t offset, std::span<char> bytes)> read;

  // It keeps the file open, and so reads the same one even if that is replaced.
  static MeshSource file(const std::filesystem::path& file);

  // The bytes must outlive it.
  static MeshSource memory(std::string_view bytes, std::string name = "the mesh in memory");
};

struct DamagedTile {
  TileKey key;
  Bounds square;        // in the level's frame, with every height; empty for data of no one tile
  std::string message;  // names the tile, where it is and what is wrong
};

// Some of a file's tiles are damaged. The others can be read.
class NAVKILN_EXPORT DamagedTiles : public Error {
 public:
  using Error::Error;
};

}  // namespace navkiln
