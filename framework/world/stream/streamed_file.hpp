#pragma once

#include <memory>
#include <navkiln/mesh_stream.hpp>
#include <vector>

#include "sharing.hpp"
#include "tile_cache.hpp"
#include "tile_directory.hpp"
#include "tiled_file.hpp"

namespace navkiln::streaming {

struct StoredTile : MeshTile {
  TileId id;
  TileNumbers numbers;
  Charge charge;
};

struct HeldWays : TileWays {
  Charge charge;
};

// Reads the tiles and the coarse graph of a file, through a cache. Any thread may ask. What is
// damaged throws `DamagedTiles`.
class StreamedFile {
 public:
  // The file must have a coarse graph.
  StreamedFile(TiledFile file, std::size_t budget);

  static bool has_coarse_graph(const TiledFile& file);

  [[nodiscard]] const MeshSource& source() const { return file_.source(); }
  [[nodiscard]] const FileIndex& index() const { return file_.index(); }
  [[nodiscard]] const TileCache& cache() const { return cache_; }
  [[nodiscard]] const TileDirectory& directory(std::uint16_t agent) const {
    return directories_[agent];
  }
  [[nodiscard]] std::uint16_t agent_named(const std::string& name) const;

  [[nodiscard]] std::shared_ptr<const StoredTile> tile(std::uint16_t agent, TileId id) const;
  [[nodiscard]] std::shared_ptr<const HeldWays> ways(std::uint16_t agent, TileId id) const;
  [[nodiscard]] std::shared_ptr<const HeldWays> hold(TileWays ways) const;

  // Whether the mesh of any agent has such a link.
  [[nodiscard]] bool has_link(const std::string& name) const;

  // The bytes that a tile takes once it is read, and those that laying it takes besides.
  [[nodiscard]] std::size_t read_size(std::uint16_t agent, TileId id) const;
  [[nodiscard]] std::size_t laid_size(std::uint16_t agent, TileId id) const;

  // What the budget leaves beside the index.
  [[nodiscard]] std::size_t room() const { return cache_.budget() - index_charge_.bytes(); }

  // Throws `OverStreamBudget` if `things` take more than that, less what is `taken`.
  void require_room(std::size_t bytes, std::string_view things, std::size_t taken = 0) const;

  [[nodiscard]] const Charge::Total& anchored() const { return anchored_; }
  [[nodiscard]] StreamUsage usage() const;

 private:
  template <class Decode>
  auto read(const Block& block, const Decode& decode) const;
  [[nodiscard]] std::size_t stored_size(std::uint16_t agent, TileId id) const;

  TiledFile file_;
  TileCache cache_;
  std::vector<TileDirectory> directories_;
  Charge index_charge_;
  Charge::Total anchored_ = std::make_shared<std::atomic<std::size_t>>(0);
  Lazy<std::pair<std::vector<std::uint64_t>, Charge>> link_names_;
  mutable std::atomic<std::size_t> tiles_read_ = 0;
};

}  // namespace navkiln::streaming
