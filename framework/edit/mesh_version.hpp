#pragma once

#include <memory>

#include <string>
#include <vector>

#include "edit.hpp"
#include "mesh_lookup.hpp"

namespace navkiln {

namespace carving {
struct VersionState;
}  // namespace carving

// A version as a mesh of its own, with no gaps.
struct FlatCopy {
  NavMesh mesh;
  Table<PolygonId, PolygonId> to_version;
  Table<PolygonId, PolygonId> from_version;  // none for a gap
};

// A mesh with edits, as an `Editor` makes it. It never changes, any thread may read it, and it
// keeps alive all that it needs.
class MeshVersion final : public MeshLookup {
 public:
  explicit MeshVersion(std::unique_ptr<const carving::VersionState> state);
  ~MeshVersion() override;

  [[nodiscard]] std::span<const PolygonId> replaced() const override;
  [[nodiscard]] IdRange<PolygonId> pieces(PolygonId original) const override;
  [[nodiscard]] PolygonId origin(PolygonId polygon) const override;
  [[nodiscard]] IslandId island(PolygonId polygon) const override;

  // Every island's number is below this. Some numbers may be unused.
  [[nodiscard]] std::uint32_t island_limit() const;

  // Those in force, oldest first. Applied to the original, they give this mesh. The only removals
  // among them are of the original's links.
  [[nodiscard]] std::vector<Edit> edits() const;

  // About the change that made this version; for the original, about its own links.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

  // Takes time in proportion to the whole mesh.
  [[nodiscard]] FlatCopy flatten() const;

 private:
  friend class Editor;

  std::unique_ptr<const carving::VersionState> state_;
};

}  // namespace navkiln
