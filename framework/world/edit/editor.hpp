#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>

#include "convex_stages.hpp"
#include "mesh_version.hpp"

namespace navkiln {

// Makes the versions of one mesh. Several threads may use it at once.
class Editor {
 public:
  // `link_snap` is `query.snap`. `others_links` are in the meshes of other agents but not in this,
  // so that one list of edits can remove them for all.
  Editor(std::shared_ptr<const NavMesh> mesh, Snap link_snap, Loaded<Partition> partition,
         Loaded<Merge> merge, std::set<std::string> others_links = {});

  [[nodiscard]] const std::shared_ptr<const MeshVersion>& original() const { return original_; }

  // `version`, which came from this editor, after `swap`, if given, and then `edits`. All have Y
  // up. Throws `Error` if one of them is bad, or if carving takes more than `budget` steps.
  [[nodiscard]] std::shared_ptr<const MeshVersion> apply(const MeshVersion& version,
                                                         std::span<const Edit> edits,
                                                         std::uint64_t budget = UINT64_MAX,
                                                         const TileSwap* swap = nullptr) const;

  [[nodiscard]] bool can_remove(const std::string& name, const MeshVersion& version) const;

 private:
  [[nodiscard]] bool is_for_others(const std::string& name,
                                   const carving::VersionState& state) const;

  carving::ConvexStages stages_;
  std::set<std::string> others_links_;
  std::shared_ptr<const MeshVersion> original_;
};

}  // namespace navkiln
