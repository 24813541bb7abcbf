#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <navkiln/config.hpp>
#include <navkiln/mesh_set.hpp>
#include <navkiln/world_edit.hpp>
#include <span>
#include <string>
#include <vector>

#include "mesh_tile.hpp"

namespace navkiln {

// What the last edits of a level made of its meshes.
struct LevelChange {
  std::map<std::string, TileSwap> swaps;  // by agent
  std::vector<std::string> warnings;
};

// One state of the level that some meshes were baked from. It never changes, and any thread may use
// it. The worlds of all the agents share it, so a list of edits is baked once.
class EditableLevel {
 public:
  virtual ~EditableLevel() = default;

  // The file's own. It is the same object for as long as anyone holds it.
  static std::shared_ptr<const EditableLevel> open(const MeshSet& meshes, const Config& plugins);

  // Whether the level had triangles of that name when it was baked.
  [[nodiscard]] virtual bool was_baked_with(const std::string& part) const = 0;

  // Each edit takes away the triangles of its name, and adds those of its geometry if it has one.
  // No two have the same name. `budget` and `threads` are those of `EditOptions`.
  [[nodiscard]] virtual std::shared_ptr<const EditableLevel> after(std::span<const WorldEdit> edits,
                                                                   std::uint64_t budget,
                                                                   int threads) const = 0;

  [[nodiscard]] virtual const LevelChange& change() const = 0;

  // Whole, and ready to be saved and edited again.
  [[nodiscard]] virtual MeshSet meshes() const = 0;
};

}  // namespace navkiln
