#pragma once

#include "area_table.hpp"
#include "edit.hpp"
#include "flight.hpp"
#include "mesh_index.hpp"
#include "range_pool.hpp"
#include "sector.hpp"
#include "tiled_ground.hpp"

namespace navkiln::carving {

// What a version knows of a polygon beyond the `Polygon` itself.
struct Lineage {
  PolygonId origin;
  IslandId island;  // none in a gap, and in a new piece until islands are mended

  bool operator==(const Lineage&) const = default;
};

// What all versions of a mesh share.
struct Original {
  Original(std::shared_ptr<const NavMesh> baked, Snap link_snap);

  std::shared_ptr<const NavMesh> mesh;
  MeshIndex index;
  AreaCounts area_counts{};
  Table<PolygonId, Lineage> lineages;
  std::vector<const Lineage*> lineage_pages;
  Paged<PolygonId, Lineage> lineage_view;
  std::vector<LinkEnds> link_ends;    // of each of the mesh's links
  std::vector<std::uint32_t> flying;  // those of them that an obstacle can block
  BoxTree flights;                    // a box for each of those

  // `tiled`, or else its own.
  [[nodiscard]] const MeshLookup& ground_with(const TiledGround* tiled) const {
    return tiled != nullptr ? static_cast<const MeshLookup&>(*tiled) : index;
  }
};

// What a name stands for.
struct Entry {
  Edit edit;
  std::uint64_t order = 0;
  bool baked = false;     // a link of the original, or of a swap
  bool pristine = false;  // a link of the original, whose ends are still where they were
  Area area = Area::blocked;
  std::vector<Shape> shapes;  // of a volume
  LinkEnds ends;              // of a link, on the ground
  bool flies = false;         // a link that an obstacle between its ends blocks
  std::uint64_t serial = new_serial();

  [[nodiscard]] const std::string& name() const { return name_of(edit); }

  // Round its shapes.
  [[nodiscard]] Bounds bounds() const;
};

// A new vertex inside a seam. The pieces on both sides have a corner there.
struct SeamVertex {
  SeamPlace place;
  VertexId vertex;
  int users = 0;  // the cuts that have a point there
};

// What edits have done to one original polygon.
struct Patch {
  Sector root;
  std::vector<SeamVertex> seam_vertices;  // in the order of their places

  IdRange<PolygonId> pieces;  // if it is replaced
  IdRange<PolygonId> room;    // those numbers, and the gaps after them that they may grow into

  [[nodiscard]] bool replaces() const {
    return root.cut != nullptr || root.is_divided() || !seam_vertices.empty();
  }

  [[nodiscard]] Precision precision() const { return Precision(root.perimeter().bounds); }

  // Null if there is no vertex there.
  [[nodiscard]] const SeamVertex* find(SeamPlace place) const;
};

// The links that end on one original polygon, and the passages that leave it or its pieces.
struct AttachedLinks {
  std::vector<std::shared_ptr<const Entry>> links;  // oldest first
  IdRange<PassageId> passages;
};

// A table of a version, and which of its ids are in use.
template <class IdType, class T>
struct PooledStore : PagedStore<IdType, T, SameItem> {
  explicit PooledStore(Paged<IdType, T> original)
      : PagedStore<IdType, T, SameItem>(original), pool(original.size()) {}

  RangePool<IdType> pool;

  IdRange<IdType> take(std::size_t count) {
    const IdRange<IdType> range = pool.take(count);
    this->grow_to(pool.limit());
    return range;
  }
};

// All that makes one version. A copy shares nearly all of its memory. To carving, each polygon of
// the ground is an original, even if it came with a tile.
struct VersionState {
  explicit VersionState(std::shared_ptr<const Original> shared);

  std::shared_ptr<const Original> original;
  std::shared_ptr<const TiledGround> tiled;                // null while no swap is in force
  std::shared_ptr<const std::vector<Link>> swapped_links;  // null while they are the original's

  PooledStore<VertexId, Vec3> vertices;
  PooledStore<CornerId, Corner> corners;
  PooledStore<PolygonId, Polygon> polygons;
  PooledStore<PassageId, Passage> passages;
  PagedStore<PolygonId, IdRange<PassageId>, SameItem> passages_from;
  PagedStore<PolygonId, Lineage, SameItem> lineages;
  RangePool<IslandId> islands;

  SharedMap<std::string, Entry> entries;
  SharedMap<std::string, Entry> baked;  // the names of `baked_links`, whatever edits did to those
  SharedMap<std::uint32_t, Patch> patches;                 // by original polygon
  SharedMap<std::uint32_t, AttachedLinks> attached_links;  // likewise
  SharedBoxTree<Entry> obstacles;
  SharedBoxTree<Entry> marks;
  SharedBoxTree<Entry> flights;      // the links that fly, but for those that are pristine
  SharedBoxTree<Entry> loose_links;  // by an end that is off the ground
  SharedMap<std::uint64_t, std::uint32_t> blockers;  // how many obstacles are in each link's way
  std::vector<PolygonId> replaced;
  std::uint64_t next_order = 0;

  AreaTable areas;
  std::vector<std::string> warnings;

  [[nodiscard]] const NavMesh& mesh() const { return *original->mesh; }
  [[nodiscard]] const MeshLookup& ground() const { return original->ground_with(tiled.get()); }
  [[nodiscard]] const std::vector<Link>& baked_links() const {
    return swapped_links ? *swapped_links : mesh().links;
  }
  [[nodiscard]] MeshView view() const;
  [[nodiscard]] IdRange<PolygonId> pieces(PolygonId polygon) const;

  // A region that holds a point of a seam, for all its rounding.
  [[nodiscard]] Bounds spot_at(Vec3 point) const;

  // Calls `visit(piece)` for those of an original polygon that may touch `region`. Their order,
  // unlike that of their numbers, does not depend on earlier edits.
  template <class Visit>
  void for_each_piece(PolygonId polygon, const Bounds& region, const Visit& visit) const {
    if (!polygons[polygon].corners.empty()) return visit(polygon);
    patches.find(polygon.value)->root.for_each_leaf(region, [&](const Sector& leaf) {
      for (const PolygonId piece : leaf.laid.polygons) visit(piece);
    });
  }

  // Whether a shape or a link has that name.
  [[nodiscard]] bool has(const std::string& name) const {
    const Entry* entry = entries.find(name);
    return entry != nullptr && !std::holds_alternative<Removal>(entry->edit);
  }

  // Oldest first, with the baked links that are still there.
  [[nodiscard]] std::vector<const Entry*> entries_in_order() const;

  // Ends a change.
  void seal();
};

}  // namespace navkiln::carving
