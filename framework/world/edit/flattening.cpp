#include <algorithm>
#include <utility>

#include "detail_writer.hpp"
#include "link_attacher.hpp"
#include "mesh_builder.hpp"
#include "mesh_version.hpp"
#include "version_state.hpp"
#include "wall_merging.hpp"

namespace navkiln {
namespace {

// Numbers the version's area types in the copy, in the order in which they are first asked for.
Area copy_area(const carving::AreaTable& areas, Area area, FlatCopy& copy) {
  Area& copied = copy.areas[static_cast<std::size_t>(area)];
  if (copied == Area::blocked) copied = copy.mesh.add_area(areas.name(area), areas.tags(area));
  return copied;
}

// The baked links in their own order, and then the edits.
std::vector<const carving::Entry*> entries_in_plain_order(const carving::VersionState& state) {
  std::vector<const carving::Entry*> entries;
  for (const Link& link : state.baked_links()) {
    const carving::Entry* entry = state.entries.find(link.name);
    if (entry->baked) entries.push_back(entry);
  }
  for (const carving::Entry* entry : state.entries_in_order()) {
    if (!entry->baked) entries.push_back(entry);
  }
  return entries;
}

// A link that an obstacle shuts is left out, since the copy knows of no obstacle.
void copy_links_and_areas(const carving::VersionState& state, FlatCopy& copy) {
  NavMesh& mesh = copy.mesh;
  copy.areas.assign(state.areas.names().size(), Area::blocked);
  for (std::size_t i = 0; i < mesh.area_names.size(); ++i) copy.areas[i] = static_cast<Area>(i);
  mesh.links.clear();
  for (const carving::Entry* entry : entries_in_plain_order(state)) {
    if (entry->area != Area::blocked) copy_area(state.areas, entry->area, copy);
    const auto* link = std::get_if<Link>(&entry->edit);
    if (link == nullptr || !link->is_for(mesh.agent.name)) continue;
    if (carving::is_shut(state, *entry)) {
      copy.shut_links.push_back(link->name);
      continue;
    }
    mesh.links.push_back(*link);
    mesh.links.back().agents.clear();
  }
}

void copy_polygons(const MeshView& view, const carving::AreaTable& areas, FlatCopy& copy) {
  NavMesh& mesh = copy.mesh;
  Table<VertexId, VertexId> vertices(view.vertices.size());
  std::vector<VertexId> ring;
  for (const PolygonId polygon : copy.to_version) {
    ring.clear();
    for (const CornerId edge : view.polygons[polygon].corners) {
      VertexId& vertex = vertices[view.corners[edge].vertex];
      if (!vertex.valid()) vertex = mesh.vertices.add(view.start(edge));
      ring.push_back(vertex);
    }
    add_polygon(mesh, ring, copy_area(areas, view.polygons[polygon].area, copy));
  }
  const auto copy_of = [&](PolygonId polygon, CornerId edge) {
    return mesh.polygons[copy.from_version[polygon]].corners.first +
           (edge.value - view.polygons[polygon].corners.first.value);
  };
  for (const PolygonId polygon : copy.to_version) {
    for (const CornerId edge : view.polygons[polygon].corners) {
      const Corner& corner = view.corners[edge];
      if (!corner.neighbour.valid()) continue;
      mesh.corners[copy_of(polygon, edge)].neighbour = copy.from_version[corner.neighbour];
      mesh.corners[copy_of(polygon, edge)].twin = copy_of(corner.neighbour, corner.twin);
    }
  }
  label_islands(mesh);
}

void copy_detail(const MeshVersion& version, FlatCopy& copy) {
  const MeshView& view = version.mesh();
  carving::DetailWriter detail(copy.mesh.surface);
  Array<Vec3> ring;
  for (const PolygonId polygon : copy.to_version) {
    if (version.origin(polygon) == polygon) {
      detail.copy(version.source_of(polygon));
      continue;
    }
    ring.clear();
    for (const CornerId edge : view.polygons[polygon].corners) ring.push_back(view.start(edge));
    detail.crop(version.source_of(polygon), ring);
  }
}

// It has the attributes that any of the ground has, and they are 0 elsewhere.
void copy_attributes(const MeshVersion& version, std::span<const PolygonId> ground,
                     FlatCopy& copy) {
  auto& attributes = copy.mesh.attributes;
  if (!ground.empty()) attributes.clear();
  for (const PolygonId polygon : ground) {
    const Source source = version.source_of(polygon);
    for (const auto& [name, values] : source.mesh.attributes) {
      auto& inherited = attributes.try_emplace(name, copy.to_version.size()).first->second;
      for (const PolygonId piece : version.pieces(polygon)) {
        inherited[copy.from_version[piece]] = values[source.polygon];
      }
    }
  }
}

WallPanels walls_of(const carving::VersionState& state) {
  if (!state.tiled) return state.mesh().walls;
  const carving::GroundTables& tiles = state.tiled->tables();
  return merged_walls(state.mesh().walls, tiles, tiles.in_order(),
                      state.tiled->index().walls->tolerance());
}

// With tiles, it is square by square, as a bake lists it.
std::vector<PolygonId> in_plain_order(const MeshLookup& ground) {
  std::vector<std::pair<TileKey, PolygonId>> sorted;
  const bool has_tiles = ground.index().tiles != nullptr;
  for (const PolygonId polygon : ground.mesh().polygons.ids()) {
    if (!ground.has(polygon)) continue;
    sorted.emplace_back(has_tiles ? ground.index().key_of(polygon) : TileKey(), polygon);
  }
  if (has_tiles) std::ranges::sort(sorted);
  std::vector<PolygonId> polygons(sorted.size());
  std::ranges::transform(sorted, polygons.begin(), &std::pair<TileKey, PolygonId>::second);
  return polygons;
}

}  // namespace

// Everything is numbered in the order of the ground, so no trace of history is left.
FlatCopy MeshVersion::flatten() const {
  const std::vector<PolygonId> uncarved = in_plain_order(ground());
  FlatCopy copy;
  copy.from_version.resize(mesh().polygons.size());
  for (const PolygonId polygon : uncarved) {
    state_->for_each_piece(polygon, carving::everywhere, [&](PolygonId piece) {
      copy.from_version[piece] = copy.to_version.add(piece);
    });
  }
  if (replaced().empty() && !has_swapped_tiles()) {
    copy.mesh = state_->mesh();
    copy_links_and_areas(*state_, copy);
    return copy;
  }
  copy.mesh = empty_like(state_->mesh());
  copy.mesh.walls = walls_of(*state_);
  copy_links_and_areas(*state_, copy);
  copy_polygons(mesh(), state_->areas, copy);
  copy_detail(*this, copy);
  copy_attributes(*this, uncarved, copy);
  return copy;
}

}  // namespace navkiln
