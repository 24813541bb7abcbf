#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mesh_lookup.hpp"

namespace navkiln {

// A view of a table. It lasts as long as that and `pages`, which it fills.
template <class IdType, class T>
Paged<IdType, T> in_pages(const Table<IdType, T>& table, std::vector<const T*>& pages) {
  for (std::size_t first = 0; first < table.size(); first += Paged<IdType, T>::page_size) {
    pages.push_back(table.data() + first);
  }
  return {pages.data(), static_cast<std::uint32_t>(table.size())};
}

// Where a link's ends are on an unedited mesh. One that is off the mesh has no polygon.
struct LinkEnds {
  MeshPoint from;
  MeshPoint to;

  [[nodiscard]] bool attached() const { return from.polygon.valid() && to.polygon.valid(); }
};

LinkEnds snap_ends(const Link& link, const MeshQueries& ground, Snap snap);

// The way along a link from one of its ends to the other.
Passage passage_along(const Link& link, const MeshPoint& from, const MeshPoint& to, Area area);

// Puts passages that leave the same polygon side by side, and otherwise keeps their order.
void sort_by_start(std::span<Passage> passages);

// Adds the passage after those of a range, or the first one.
inline void extend_to(IdRange<PassageId>& range, PassageId passage) {
  range = {range.empty() ? passage : range.first, passage + 1};
}

// The host's queries on an unedited mesh, which must outlive it.
class MeshIndex final : public MeshLookup {
 public:
  // `link_snap` is `query.snap`. A link's end may be no farther from the mesh, nor farther than
  // the agent's size explains.
  explicit MeshIndex(const NavMesh& mesh, Snap link_snap = {2, 4});
  explicit MeshIndex(NavMesh&&, Snap = {}) = delete;

  [[nodiscard]] std::span<const PolygonId> replaced() const override { return {}; }
  [[nodiscard]] IdRange<PolygonId> pieces(PolygonId original) const override {
    return {original, original + 1};
  }
  [[nodiscard]] PolygonId origin(PolygonId polygon) const override { return polygon; }
  [[nodiscard]] IslandId island(PolygonId polygon) const override {
    return mesh().polygons[polygon].island;
  }

  [[nodiscard]] Snap link_snap() const { return link_snap_; }
  [[nodiscard]] LinkEnds ends_of(const Link& link) const {
    return snap_ends(link, *this, link_snap_);
  }

  // The mesh's links that have an end off the mesh, and so no passage.
  [[nodiscard]] std::span<const Link* const> unattached_links() const { return unattached_; }

 private:
  void attach_links(const NavMesh& mesh);

  BoxTree boxes_;
  WallIndex wall_index_;
  Snap link_snap_;
  Table<PassageId, Passage> passages_;
  Table<PolygonId, IdRange<PassageId>> passages_from_;
  std::vector<const Link*> unattached_;
  std::vector<const Vec3*> vertex_pages_;
  std::vector<const Corner*> corner_pages_;
  std::vector<const Polygon*> polygon_pages_;
  std::vector<const Passage*> passage_pages_;
  std::vector<const IdRange<PassageId>*> passages_from_pages_;
};

// What to do about a link's end that is off the mesh.
std::string loose_end_advice(const MeshIndex& index);

}  // namespace navkiln
