#pragma once

#include <cstdint>
#include <memory>
#include <navkiln/wall_panels.hpp>
#include <set>
#include <string>
#include <vector>

#include "back_faces.hpp"
#include "bake_record.hpp"
#include "shell_premises.hpp"
#include "tile_mesh.hpp"

namespace navkiln {

// What the stages made of one tile, before it is stitched and before any pass drops a polygon.
struct BakedTile final : RecordBlock {
  std::uint64_t faces = 0;   // the hash of its triangles
  std::uint64_t inputs = 0;  // of those, the volumes that reach it, and the recipe
  ShellPremises premises;

  std::vector<TileMesh> meshes;  // by agent. A 2D map has them once for each layer
  std::vector<std::string> area_names;
  WallPanels walls;
  std::vector<std::uint64_t> volumes_used;  // the hashes of those that reached a floor
  std::set<std::string> warnings;
  std::vector<BackFaceRow> back_faces;

  [[nodiscard]] std::string bytes() const override;

  // One that is safe to stitch. Throws `Error` if the block is none.
  static std::shared_ptr<const BakedTile> from(const std::shared_ptr<const RecordBlock>& block);
};

using BakedTiles = std::map<TileKey, std::shared_ptr<const BakedTile>>;

// The tile, or a copy whose area types are numbered by that list.
std::shared_ptr<const BakedTile> with_area_names(std::shared_ptr<const BakedTile> tile,
                                                 const std::vector<std::string>& names);

}  // namespace navkiln
