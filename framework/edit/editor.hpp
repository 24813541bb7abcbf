#pragma once

#include <memory>
#include <span>

#include "convex_stages.hpp"
#include "mesh_version.hpp"

namespace navkiln {

// Makes the versions of one mesh. Several threads may use it at once.
class Editor {
 public:
  // `link_snap` is how far from the mesh a link's end may be.
  Editor(std::shared_ptr<const NavMesh> mesh, Snap link_snap, Loaded<Partition> partition,
         Loaded<Merge> merge);

  [[nodiscard]] const std::shared_ptr<const MeshVersion>& original() const { return original_; }

  // `version`, which came from this editor, after `edits`. These have Y up. Throws `Error` if one
  // of them is bad, or if carving takes more than `budget` steps.
  [[nodiscard]] std::shared_ptr<const MeshVersion> apply(const MeshVersion& version,
                                                         std::span<const Edit> edits,
                                                         std::uint64_t budget = UINT64_MAX) const;

 private:
  carving::ConvexStages stages_;
  std::shared_ptr<const MeshVersion> original_;
};

}  // namespace navkiln
