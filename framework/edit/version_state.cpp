#include "version_state.hpp"

#include <algorithm>

namespace navkiln::carving {
namespace {

Table<PolygonId, Lineage> lineages_of(const NavMesh& mesh) {
  Table<PolygonId, Lineage> lineages;
  lineages.reserve(mesh.polygons.size());
  for (const PolygonId id : mesh.polygons.ids()) lineages.add({id, mesh.polygons[id].island});
  return lineages;
}

}  // namespace

Original::Original(std::shared_ptr<const NavMesh> baked, Snap link_snap)
    : mesh(std::move(baked)),
      index(*mesh, link_snap),
      precision(index.epsilon()),
      lineages(lineages_of(*mesh)),
      lineage_view(in_pages(lineages, lineage_pages)) {}

VersionState::VersionState(std::shared_ptr<const Original> shared)
    : original(std::move(shared)),
      vertices(original->index.mesh().vertices),
      corners(original->index.mesh().corners),
      polygons(original->index.mesh().polygons),
      passages(original->index.mesh().passages),
      passages_from(original->index.mesh().passages_from),
      lineages(original->lineage_view),
      islands(mesh().island_count),
      area_names(mesh().area_names),
      area_users(area_names.size()) {}

MeshView VersionState::view() const {
  return {.original = &mesh(),
          .vertices = vertices.view(),
          .corners = corners.view(),
          .polygons = polygons.view(),
          .passages = passages.view(),
          .passages_from = passages_from.view(),
          .area_names = area_names};
}

IdRange<PolygonId> VersionState::pieces(PolygonId polygon) const {
  if (!polygons[polygon].corners.empty()) return {polygon, polygon + 1};
  return patches.find(polygon.value)->pieces;
}

std::vector<const Entry*> VersionState::entries_in_order() const {
  std::vector<const Entry*> all;
  entries.for_each([&](const Entry& entry) { all.push_back(&entry); });
  std::sort(all.begin(), all.end(),
            [](const Entry* a, const Entry* b) { return a->order < b->order; });
  return all;
}

void VersionState::seal() {
  vertices.seal(vertices.pool.limit());
  corners.seal(corners.pool.limit());
  polygons.seal(polygons.pool.limit());
  passages.seal(passages.pool.limit());
  passages_from.seal(passages.size() > 0 ? polygons.size() : 0);
  lineages.seal(polygons.size());
  if (replaced.empty()) {
    lineages = decltype(lineages)(original->lineage_view);
    islands = RangePool<IslandId>(mesh().island_count);
  }
  while (area_names.size() > mesh().area_names.size() && area_users.back() == 0) {
    area_names.pop_back();
    area_users.pop_back();
  }
}

}  // namespace navkiln::carving
