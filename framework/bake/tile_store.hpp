#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <unordered_map>

#include "baked_tile.hpp"
#include "shared_map.hpp"
#include "tiling.hpp"

// The tiles of a level that is being edited: those of its file, and over them those of the edits.
namespace navkiln {

// A tile's triangles, as a level of their own with the volumes that reach them.
struct TileLevel {
  TileLevel(TileKey key, Level triangles, const Level& whole, const TileLayout& layout);
  TileLevel(const TileLevel&) = delete;
  TileLevel& operator=(const TileLevel&) = delete;

  Level level;
  TileFaces faces;
};

// Decodes a file's tiles as they are needed, and keeps some of the last. Any thread may ask.
class StoredTiles {
 public:
  // All must outlive it.
  StoredTiles(const BakeRecord& record, const Level& whole, const TileLayout& layout)
      : record_(record), whole_(whole), layout_(layout) {}

  [[nodiscard]] const BakeRecord& record() const { return record_; }

  // Null if there is none.
  [[nodiscard]] std::shared_ptr<const TileLevel> level(TileKey key) const;
  [[nodiscard]] std::shared_ptr<const BakedTile> baked(TileKey key) const;

 private:
  template <class Tile>
  using Kept = std::unordered_map<TileKey, std::shared_ptr<const Tile>>;

  template <class Tile, class Decode>
  std::shared_ptr<const Tile> find(TileKey key, const RecordBlocks& blocks, Kept<Tile>& kept,
                                   const Decode& decode) const;

  const BakeRecord& record_;
  const Level& whole_;
  const TileLayout& layout_;
  mutable std::mutex mutex_;
  mutable Kept<TileLevel> levels_;
  mutable Kept<BakedTile> baked_;
};

// What edits have made of one tile. Either may be null, for nothing.
struct EditedTile {
  TileKey key;
  std::shared_ptr<const TileLevel> level;
  std::shared_ptr<const BakedTile> baked;
};

using EditedTiles = carving::SharedMap<TileKey, EditedTile>;

// One state of all the tiles. It keeps alive what it has handed out.
class TileStore final : public TiledLevel {
 public:
  TileStore(const StoredTiles& stored, const EditedTiles& edited)
      : stored_(stored), edited_(edited) {}

  [[nodiscard]] std::shared_ptr<const TileLevel> level(TileKey key) const;
  [[nodiscard]] std::shared_ptr<const BakedTile> baked(TileKey key) const;
  [[nodiscard]] const TileFaces* faces_in(TileKey key) const override;

  // Of the squares from `first` to `last`, those that may have triangles.
  [[nodiscard]] std::set<TileKey> keys_in(TileKey first, TileKey last) const;

 private:
  const StoredTiles& stored_;
  const EditedTiles& edited_;
  mutable std::mutex mutex_;
  mutable std::set<std::shared_ptr<const TileLevel>> lent_;
};

}  // namespace navkiln
