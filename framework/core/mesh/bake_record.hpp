#pragma once

#include <map>
#include <memory>
#include <navkiln/shard.hpp>
#include <navkiln/tiles.hpp>
#include <string>
#include <utility>

namespace navkiln {

// A block of a file that only a bake understands.
class RecordBlock {
 public:
  virtual ~RecordBlock() = default;
  [[nodiscard]] virtual std::string bytes() const = 0;
};

// One as it was read.
class StoredBlock final : public RecordBlock {
 public:
  explicit StoredBlock(std::string bytes) : bytes_(std::move(bytes)) {}

  [[nodiscard]] std::string bytes() const override { return bytes_; }

 private:
  std::string bytes_;
};

using RecordBlocks = std::map<TileKey, std::shared_ptr<const RecordBlock>>;

// What a bake leaves for the next one. See bake_record.fbs.
struct BakeRecord {
  Shard shard;
  RecordBlocks baked;                          // what the stages made of each tile
  RecordBlocks geometry;                       // the triangles of each tile, if they are kept
  std::shared_ptr<const RecordBlock> outline;  // the rest of the level, if it is kept
};

}  // namespace navkiln
