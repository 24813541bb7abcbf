#include "tiled_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace navkiln {

TiledFile::TiledFile(MeshSource source, const FileHead& head)
    : source_(std::move(source)),
      index_(decoded(source_, [&] { return decode_index(head.bytes); })) {
  std::uint64_t offset = head.end;
  offsets_.reserve(index_.blocks.size());
  for (const Block& block : index_.blocks)
    offsets_.push_back(std::exchange(offset, offset + block.size));
  require_size(source_, offset);
}

const Block* TiledFile::find(const Block& wanted) const {
  const auto found = std::ranges::lower_bound(index_.blocks, wanted.order(), {}, &Block::order);
  return found != index_.blocks.end() && found->order() == wanted.order() ? &*found : nullptr;
}

std::optional<std::string> TiledFile::read(const Block& block) const {
  std::string bytes(block.size, '\0');
  source_.read(offsets_[&block - index_.blocks.data()], bytes);
  if (checksum_of(bytes) != block.checksum) return std::nullopt;
  return bytes;
}

DamagedTile TiledFile::describe_damage(const Block& block, std::string_view fault) const {
  constexpr std::array contents{"polygons",
                                "walls",
                                "record for --reuse",
                                "triangles",
                                "what it keeps of the level",
                                "ways",
                                "its list of tiles",
                                "its list of links"};
  const TileKey key = block.key;
  const auto kind = static_cast<std::size_t>(block.kind);
  if (!block.is_of_a_tile()) return {key, {}, fmt::format("{}: {}", contents[kind], fault)};
  const MeshSet& set = index_.set;
  Bounds square;
  square.add(set.frame.to_level(set.tiles.square(key).low));
  square.add(set.frame.to_level(set.tiles.square(key).high));
  const bool has_y_up = set.frame.up == Frame::Up::y;
  const auto across = has_y_up ? &Vec3::z : &Vec3::y;
  return {key, square,
          fmt::format(
              "the tile ({}, {}), at X {:.9g} to {:.9g} and {} {:.9g} to {:.9g}, in its {}: {}",
              key.x, key.z, square.low.x, square.high.x, has_y_up ? 'Z' : 'Y', square.low.*across,
              square.high.*across, kind < contents.size() ? contents[kind] : "data", fault)};
}

void TiledFile::refuse(std::span<const DamagedTile> damaged) const {
  constexpr std::size_t most_named = 8;
  std::string tiles;
  for (const DamagedTile& tile : damaged.first(std::min(damaged.size(), most_named))) {
    tiles += (tiles.empty() ? "" : "; ") + tile.message;
  }
  if (damaged.size() > most_named) {
    tiles += fmt::format("; and {} more", damaged.size() - most_named);
  }
  throw DamagedTiles(fmt::format("{}: the mesh file is damaged in {}", source_.name, tiles),
                     "copy it again, as binary, or mend it with `navkiln bake --reuse`; "
                     "--skip-damaged reads the other tiles");
}

}  // namespace navkiln
