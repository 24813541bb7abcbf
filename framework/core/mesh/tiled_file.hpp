#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "file_header.hpp"
#include "file_index.hpp"

namespace navkiln {

// A file of format 2, of which only the index is in memory. Any thread may read its blocks.
class TiledFile {
 public:
  TiledFile(MeshSource source, const FileHead& head);

  [[nodiscard]] const MeshSource& source() const { return source_; }
  [[nodiscard]] const FileIndex& index() const { return index_; }

  // The block of that key, kind and agent, or null.
  [[nodiscard]] const Block* find(const Block& wanted) const;

  // Of a block of the index. Nothing if they do not match its checksum.
  [[nodiscard]] std::optional<std::string> read(const Block& block) const;

  [[nodiscard]] DamagedTile describe_damage(
      const Block& block, std::string_view fault = "the checksum does not match") const;

  // Throws `DamagedTiles`, which names the first few.
  [[noreturn]] void refuse(std::span<const DamagedTile> damaged) const;

 private:
  MeshSource source_;
  FileIndex index_;
  std::vector<std::uint64_t> offsets_;  // beside the blocks
};

}  // namespace navkiln
