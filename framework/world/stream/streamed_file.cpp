#include "streamed_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "system_memory.hpp"

namespace navkiln::streaming {
namespace {

template <class Items>
std::size_t bytes_of(const Items& items) {
  return items.capacity() * sizeof(typename Items::value_type);
}

// The heads of a thing's allocations.
constexpr std::size_t overhead = 128;

std::string megabytes(std::size_t bytes) { return fmt::format("{:.4g} MB", in_megabytes(bytes)); }

}  // namespace

template <class Decode>
auto StreamedFile::read(const Block& block, const Decode& decode) const {
  try {
    const std::optional<std::string> bytes = file_.read(block);
    if (!bytes) throw Error("the checksum does not match");
    return decode(*bytes);
  } catch (const Error& fault) {
    file_.refuse(std::array{file_.describe_damage(block, fault.what())});
  }
}

StreamedFile::StreamedFile(TiledFile file, std::size_t budget)
    : file_(std::move(file)), cache_(budget) {
  std::size_t bytes = index().blocks.size() * (sizeof(Block) + sizeof(std::uint64_t));
  for (std::size_t agent = 0; agent < index().sizes.size(); ++agent) {
    const Block wanted{.kind = BlockKind::overview, .agent = static_cast<std::uint16_t>(agent)};
    directories_.emplace_back(read(*file_.find(wanted), decode_overview), index().set.tiles);
    bytes += file_.find(wanted)->size;
  }
  require_room(bytes, source().name + ": its lists of tiles");
  index_charge_ = cache_.charge(bytes);
}

bool StreamedFile::has_coarse_graph(const TiledFile& file) {
  for (std::size_t agent = 0; agent < file.index().sizes.size(); ++agent) {
    const Block wanted{.kind = BlockKind::overview, .agent = static_cast<std::uint16_t>(agent)};
    if (file.find(wanted) == nullptr) return false;
  }
  return !file.index().sizes.empty();
}

std::uint16_t StreamedFile::agent_named(const std::string& name) const {
  const auto& meshes = index().set.meshes;
  return static_cast<std::uint16_t>(std::ranges::find(meshes, index().set.mesh(name)) -
                                    meshes.begin());
}

std::shared_ptr<const StoredTile> StreamedFile::tile(std::uint16_t agent, TileId id) const {
  return cache_.get(CacheKey(this, CacheKey::Kind::tile).add(agent).add(id), [&] {
    const TileKey key = directory(agent)[id].key;
    const auto tile = std::make_shared<StoredTile>();
    tile->id = id;
    tile->charge = cache_.charge(read_size(agent, id));
    if (const Block* block = file_.find({.key = key, .agent = agent})) {
      static_cast<MeshTile&>(*tile) =
          read(*block, [&](std::string_view bytes) { return decode_tile(bytes, tile->numbers); });
    }
    tile->key = key;
    const auto walls_of = static_cast<std::uint16_t>(index().sizes[agent].walls_of);
    if (const Block* block =
            file_.find({.key = key, .kind = BlockKind::walls, .agent = walls_of})) {
      tile->mesh.walls = read(*block, decode_walls);
    }
    ++tiles_read_;
    return tile;
  });
}

std::shared_ptr<const HeldWays> StreamedFile::ways(std::uint16_t agent, TileId id) const {
  return cache_.get(CacheKey(this, CacheKey::Kind::stored_ways).add(agent).add(id), [&] {
    const Block* block =
        file_.find({.key = directory(agent)[id].key, .kind = BlockKind::ways, .agent = agent});
    if (block == nullptr) return hold({});
    const std::size_t areas = index().set.meshes[agent]->area_names.size();
    return hold(read(*block, [&](std::string_view bytes) {
      return decode_ways(bytes, directory(agent).size(), areas);
    }));
  });
}

// Not in one allocation with its counts, which a search's weak pointers keep.
std::shared_ptr<const HeldWays> StreamedFile::hold(TileWays ways) const {
  Charge charge = cache_.charge(sizeof(HeldWays) + overhead + bytes_of(ways.gates) +
                                bytes_of(ways.links) + bytes_of(ways.rates) + bytes_of(ways.codes));
  return std::make_unique<HeldWays>(HeldWays{std::move(ways), std::move(charge)});
}

bool StreamedFile::has_link(const std::string& name) const {
  const auto& [names, charge] = link_names_.get([&] {
    const Block* block = file_.find({.kind = BlockKind::link_names});
    auto all = block != nullptr ? read(*block, decode_link_names) : std::vector<std::uint64_t>();
    Charge own = cache_.charge(bytes_of(all));
    return std::pair(std::move(all), std::move(own));
  });
  return std::ranges::binary_search(names, checksum_of(name));
}

std::size_t StreamedFile::stored_size(std::uint16_t agent, TileId id) const {
  const Block* block = file_.find({.key = directory(agent)[id].key, .agent = agent});
  return block != nullptr ? block->size : 0;
}

// A tile's tables are about as large in memory as in the file.
std::size_t StreamedFile::read_size(std::uint16_t agent, TileId id) const {
  return sizeof(StoredTile) + 2 * overhead + stored_size(agent, id) * 9 / 8 +
         directory(agent)[id].panels * sizeof(WallPanel);
}

// A world has two copies of the vertices and corners, and trees of boxes.
std::size_t StreamedFile::laid_size(std::uint16_t agent, TileId id) const {
  constexpr std::size_t for_a_box = 128;
  const TileSummary& tile = directory(agent)[id];
  return 8 * overhead + stored_size(agent, id) +
         (std::size_t{tile.polygons} + tile.panels) * for_a_box;
}

void StreamedFile::require_room(std::size_t bytes, std::string_view things,
                                std::size_t taken) const {
  const std::size_t left = room() - std::min(taken, room());
  if (bytes <= left) return;
  throw OverStreamBudget(fmt::format("{} take {}, and the budget leaves {}", things,
                                     megabytes(bytes), megabytes(left)),
                         "raise the budget, or ask for less of the world at a time");
}

StreamUsage StreamedFile::usage() const {
  return {cache_.budget(), cache_.held(), cache_.most_held(), *anchored_, tiles_read_};
}

}  // namespace navkiln::streaming
