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
  std::vector<Area> areas;  // the copy's number for each of the version's, or `Area::blocked`
  std::vector<std::string> shut_links;  // left out, since an obstacle shuts them
};

// How a point gets onto a version's surface.
struct SnapRules {
  Snap snap;
  const AreaCosts& costs;
  const Tags& avoid;
  bool requires_tags = false;
  bool downward = false;
};

// Where a point got to.
struct SnappedPoint : MeshPoint {
  bool keeps_side = false;  // even on a pinch vertex, it is in the fan of `polygon` alone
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
  [[nodiscard]] std::span<const IdRange<PolygonId>> laid() const override;

  // Whether a swap has changed its ground, or its baked links.
  [[nodiscard]] bool has_swapped_tiles() const { return index().tiles != nullptr; }
  [[nodiscard]] bool has_swapped_links() const;

  // Its tiles and what is left of the original, before any carving.
  [[nodiscard]] const MeshLookup& ground() const;

  // The area types that polygons of the ground have.
  [[nodiscard]] std::vector<Area> ground_areas() const;

  // Snaps to the ground, whatever is banned. From under an obstacle or from banned ground,
  // it then walks to the nearest allowed place. So no edit or ban puts it through a wall or floor.
  [[nodiscard]] std::optional<SnappedPoint> snap(Vec3 point, const SnapRules& rules) const;

  // The same for a point that an answer gave. Its polygon may be of another version, or none.
  [[nodiscard]] std::optional<SnappedPoint> resume(const MeshPoint& place,
                                                   const SnapRules& rules) const;

  // Whether a point is on the surface of its polygon, which may be one of the ground, or none.
  [[nodiscard]] bool lies_in(const MeshPoint& place) const;

  // Every island's number is below this. Some numbers may be unused.
  [[nodiscard]] std::uint32_t island_limit() const;

  // Those in force, oldest first. Applied to its ground and baked links, they give this mesh. The
  // only removals among them are of those links.
  [[nodiscard]] std::vector<Edit> edits() const;

  [[nodiscard]] const std::vector<Link>& baked_links() const;

  // How far the end of a link may snap.
  [[nodiscard]] Snap link_snap() const;

  // Why no path can take the link that an edit has added, if there is such a link.
  [[nodiscard]] std::optional<std::string> link_warning(const std::string& name) const;

  // Round what an obstacle or a mark changes. Empty if there is none of that name.
  [[nodiscard]] Bounds bounds_of(const std::string& name) const;

  // Of those that may touch `region`, in order. Two versions have the same one only if they got it
  // from the same edit.
  [[nodiscard]] std::vector<std::uint64_t> serials_of_shapes(const Bounds& region) const;

  // About the change that made this version; for the original, about its own links.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

  // Takes time in proportion to the whole mesh.
  [[nodiscard]] FlatCopy flatten() const;

 private:
  friend class Editor;

  // How far apart in height two polygons may put one point.
  [[nodiscard]] double seam_height() const { return mesh().original->height_tolerance + epsilon(); }
  [[nodiscard]] std::optional<SnappedPoint> settle(Vec3 point, const MeshPoint& home,
                                                   const SnapRules& rules) const;

  std::unique_ptr<const carving::VersionState> state_;
};

}  // namespace navkiln
