#include "file_reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "bake_record.hpp"
#include "mesh_assembler.hpp"
#include "mesh_encoding.hpp"
#include "out_of_memory.hpp"
#include "tiled_file.hpp"
#include "wall_joining.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

void take_walls(const WallPanels& more, WallPanels& walls) {
  if (walls.panels.empty()) walls.origin = more.origin;
  add_walls(more, walls);
}

// Reads every block of a file.
class WholeReading {
 public:
  explicit WholeReading(const TiledFile& file)
      : file_(file), index_(file.index()), walls_(index_.sizes.size()) {
    std::uint64_t items = 0;
    for (std::size_t agent = 0; agent < index_.sizes.size(); ++agent) {
      const auto& [vertices, corners, polygons, points, triangles, links, walls_of] =
          index_.sizes[agent];
      const NavMesh& empty = *index_.set.meshes[agent];
      items += polygons * (1 + empty.attributes.size()) + vertices + corners + points + triangles +
               links;
      if (items > file.source().size / 8) {
        refuse_damaged(file.source(), "its index counts more than it holds");
      }
      meshes_.emplace_back(empty, index_.sizes[agent]);
    }
    record_.shard = index_.shard;
    for (const Block& block : index_.blocks) read(block);
  }

  [[nodiscard]] const std::vector<DamagedTile>& damaged() const { return damaged_; }

  MeshSet finish() && {
    MeshSet set = index_.set;
    std::ranges::for_each(walls_, drop_repeated_panels);
    for (std::size_t agent = 0; agent < meshes_.size(); ++agent) {
      const WallPanels& walls = walls_[index_.sizes[agent].walls_of];
      set.meshes[agent] = std::make_shared<const NavMesh>(
          std::move(meshes_[agent]).finish(walls, !damaged_.empty()));
    }
    // A level with a hole in it cannot be baked again.
    for (const TileKey key : damaged_keys_) record_.baked.erase(key);
    if (!damaged_.empty()) record_ = {record_.shard, std::move(record_.baked)};
    if (!record_.baked.empty() || record_.outline || record_.shard.count > 1) {
      set.record = std::make_shared<const BakeRecord>(std::move(record_));
    }
    return set;
  }

 private:
  void read(const Block& block) {
    std::optional<std::string> bytes = file_.read(block);
    if (!bytes) {
      if (!block.is_of_a_tile() || damaged_keys_.insert(block.key).second)
        damaged_.push_back(file_.describe_damage(block));
      return;
    }
    try {
      take(block, std::move(*bytes));
    } catch (const Error& fault) {
      refuse_damaged(file_.source(), file_.describe_damage(block, fault.what()).message);
    }
  }

  // A kind from a later release is skipped.
  void take(const Block& block, std::string bytes) {
    const auto stored = [&] { return std::make_shared<const StoredBlock>(std::move(bytes)); };
    switch (block.kind) {
      case BlockKind::mesh:
        meshes_[block.agent].add(decode_tile(bytes, numbers_), numbers_);
        break;
      case BlockKind::walls:
        take_walls(decode_walls(bytes), walls_[block.agent]);
        break;
      case BlockKind::baked:
        record_.baked.emplace_hint(record_.baked.end(), block.key, stored());
        break;
      case BlockKind::geometry:
        record_.geometry.emplace_hint(record_.geometry.end(), block.key, stored());
        break;
      case BlockKind::outline:
        record_.outline = stored();
        break;
      case BlockKind::ways:  // only streaming needs these
      case BlockKind::overview:
      case BlockKind::link_names:
        break;
    }
  }

  const TiledFile& file_;
  const FileIndex& index_;
  std::vector<MeshAssembler> meshes_;
  std::vector<WallPanels> walls_;  // by agent
  BakeRecord record_;
  TileNumbers numbers_;
  std::vector<DamagedTile> damaged_;
  std::set<TileKey> damaged_keys_;
};

MeshSet read_any_format(const MeshSource& source, std::vector<DamagedTile>* damaged) {
  const FileHead head = read_head(source);
  if (damaged != nullptr) damaged->clear();
  if (head.version == 1) return decoded(source, [&] { return decode_meshes(head.bytes); });
  const TiledFile file(source, head);
  WholeReading reading(file);
  if (damaged != nullptr) {
    *damaged = reading.damaged();
  } else if (!reading.damaged().empty()) {
    file.refuse(reading.damaged());
  }
  return decoded(source, [&] { return std::move(reading).finish(); });
}

}  // namespace

MeshSet read_mesh_file(const MeshSource& source, std::vector<DamagedTile>* damaged) {
  return naming_memory_use("loading the mesh " + source.name,
                           "allow more memory: loading takes a little more than the file's size",
                           [&] { return read_any_format(source, damaged); });
}

MeshSet read_mesh_file(const fs::path& file, std::vector<DamagedTile>* damaged) {
  MeshSet set = read_mesh_file(MeshSource::file(file), damaged);
  for (SourceFile& source : set.source_files) {
    if (source.place.empty()) continue;
    source.place = (real_folder_of(file) / source.place).lexically_normal();
  }
  return set;
}

MeshSet whole_or_refused(MeshSet set, const std::string& name) {
  if (!set.record || set.record->shard.count == 1) return set;
  const auto [index, count] = set.record->shard;
  throw Error(fmt::format("{}: this is only the part {}/{} of a bake", name, index, count),
              "`navkiln join PART... -o MESH` makes a mesh of all the parts");
}

fs::path real_folder_of(const fs::path& file) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(file, ignored), ignored).parent_path();
}

}  // namespace navkiln
