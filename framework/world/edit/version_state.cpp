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

std::vector<LinkEnds> ends_of_links(const NavMesh& mesh, const MeshIndex& index) {
  std::vector<LinkEnds> ends;
  ends.reserve(mesh.links.size());
  for (const Link& link : mesh.links) ends.push_back(index.ends_of(link));
  return ends;
}

// Lists the links that fly, and gives their boxes.
std::vector<Bounds> list_flights(const NavMesh& mesh, std::span<const LinkEnds> ends,
                                 std::vector<std::uint32_t>& flying) {
  std::vector<Bounds> boxes;
  for (std::uint32_t i = 0; i < ends.size(); ++i) {
    if (!ends[i].attached() || !is_blockable(mesh.links[i])) continue;
    flying.push_back(i);
    boxes.push_back(flight_bounds(ends[i]));
  }
  return boxes;
}

}  // namespace

Original::Original(std::shared_ptr<const NavMesh> baked, Snap link_snap)
    : mesh(std::move(baked)),
      index(*mesh, link_snap),
      lineages(lineages_of(*mesh)),
      lineage_view(in_pages(lineages, lineage_pages)),
      link_ends(ends_of_links(*mesh, index)),
      flights(list_flights(*mesh, link_ends, flying)) {
  for (const Polygon& polygon : mesh->polygons)
    ++area_counts[static_cast<std::size_t>(polygon.area)];
}

Bounds Entry::bounds() const {
  Bounds all;
  for (const Shape& part : shapes) all.add(part.bounds);
  return all;
}

const SeamVertex* Patch::find(SeamPlace place) const {
  const auto found = std::ranges::lower_bound(seam_vertices, place, {}, &SeamVertex::place);
  return found != seam_vertices.end() && found->place == place ? &*found : nullptr;
}

VersionState::VersionState(std::shared_ptr<const Original> shared)
    : original(std::move(shared)),
      vertices(original->index.mesh().vertices),
      corners(original->index.mesh().corners),
      polygons(original->index.mesh().polygons),
      passages(original->index.mesh().passages),
      passages_from(original->index.mesh().passages_from),
      lineages(original->lineage_view),
      islands(mesh().island_count),
      obstacles(mesh().agent.height),
      marks(mesh().agent.height),
      flights(mesh().agent.height),
      loose_links(mesh().agent.height),
      areas(mesh()) {}

MeshView VersionState::view() const {
  return {.original = &mesh(),
          .vertices = vertices.view(),
          .corners = corners.view(),
          .polygons = polygons.view(),
          .passages = passages.view(),
          .passages_from = passages_from.view(),
          .area_names = areas.names(),
          .area_tags = areas.tags()};
}

IdRange<PolygonId> VersionState::pieces(PolygonId polygon) const {
  if (!polygons[polygon].corners.empty()) return {polygon, polygon + 1};
  const Patch* patch = patches.find(polygon.value);
  return patch != nullptr ? patch->pieces : IdRange<PolygonId>{};
}

Bounds VersionState::spot_at(Vec3 point) const {
  const double step = Precision(ground().epsilon()).step;
  return Bounds{point, point}.grown({step, step, step});
}

std::vector<const Entry*> VersionState::entries_in_order() const {
  std::vector<const Entry*> all;
  entries.for_each([&](const Entry& entry) { all.push_back(&entry); });
  std::sort(all.begin(), all.end(),
            [](const Entry* a, const Entry* b) { return a->order < b->order; });
  return all;
}

}  // namespace navkiln::carving
