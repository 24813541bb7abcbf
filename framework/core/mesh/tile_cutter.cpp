#include "tile_cutter.hpp"

#include "mesh_builder.hpp"

namespace navkiln {
namespace {

// A wall whose box covers more squares than this makes no tiles of its own there.
constexpr double most_new_tiles = 64;

template <class IdType>
IdType copy_once(IdType id, const Table<IdType, Vec3>& from, Table<IdType, Vec3>& to,
                 Table<IdType, IdType>& copies, std::vector<IdType>& numbers) {
  if (!copies[id].valid()) {
    copies[id] = to.add(from[id]);
    numbers.push_back(id);
  }
  return copies[id];
}

template <class IdType>
void forget(const std::vector<IdType>& ids, Table<IdType, IdType>& copies) {
  for (const IdType id : ids) copies[id] = {};
}

template <class IdType>
void copy_others(const std::vector<bool>& used, const Table<IdType, Vec3>& from,
                 Table<IdType, Vec3>& to, std::vector<IdType>& numbers) {
  for (const IdType id : from.ids()) {
    if (used[id.value]) continue;
    to.add(from[id]);
    numbers.push_back(id);
  }
}

}  // namespace

TileCutter::TileCutter(const NavMesh& mesh, TileGrid grid)
    : mesh_(mesh),
      grid_(grid),
      polygon_in_tile_(mesh.polygons.size()),
      vertex_in_tile_(mesh.vertices.size()),
      point_in_tile_(mesh.surface.points.size()) {
  for (const PolygonId polygon : mesh.polygons.ids()) {
    members_[grid.key_at(mesh.centre(polygon))].polygons.push_back(polygon);
  }
  for (std::uint32_t link = 0; link < mesh.links.size(); ++link) {
    const TileKey from = grid.key_at(mesh.links[link].from);
    const TileKey to = grid.key_at(mesh.links[link].to);
    members_[from].links.push_back(link);
    if (to != from) members_[to].links.push_back(link);
  }
  for (std::uint32_t panel = 0; panel < mesh.walls.panels.size(); ++panel) place_panel(panel);
  if (members_.empty() && !(mesh.vertices.empty() && mesh.surface.points.empty())) members_[{}];
}

void TileCutter::place_panel(std::uint32_t panel) {
  const double slack = mesh_.grid.cell / 16;
  const Bounds box =
      bounds_of(mesh_.walls.panels[panel], mesh_.walls.origin).grown({slack, 0, slack});
  const TileKey first = grid_.key_at(box.low);
  const TileKey last = grid_.key_at(box.high);
  if (static_cast<double>(last.x - first.x + 1) * static_cast<double>(last.z - first.z + 1) <=
      most_new_tiles) {
    return for_each_key(first, last, [&](TileKey key) { members_[key].panels.push_back(panel); });
  }
  members_[grid_.key_at(lerp(box.low, box.high, 0.5))];
  for_each_tile_in(members_, first, last,
                   [&](TileKey, Members& tile) { tile.panels.push_back(panel); });
}

std::vector<TileKey> TileCutter::keys() const {
  std::vector<TileKey> keys;
  keys.reserve(members_.size());
  for (const auto& [key, members] : members_) keys.push_back(key);
  return keys;
}

MeshTile TileCutter::cut(TileKey key, TileNumbers* numbers) {
  MeshTile tile{key, empty_like(mesh_)};
  const auto found = members_.find(key);
  if (found == members_.end()) return tile;
  const Members& members = found->second;
  TileNumbers own{.links = members.links};
  copy_polygons(members, tile, own);
  label_islands(tile.mesh);
  for (const std::uint32_t link : members.links) tile.mesh.links.push_back(mesh_.links[link]);
  tile.mesh.walls.origin = mesh_.walls.origin;
  for (const std::uint32_t panel : members.panels) {
    tile.mesh.walls.panels.push_back(mesh_.walls.panels[panel]);
  }
  if (numbers == nullptr) return tile;
  if (found == members_.begin()) copy_unused(tile, own);
  *numbers = std::move(own);
  return tile;
}

void TileCutter::copy_polygons(const Members& members, MeshTile& tile, TileNumbers& numbers) {
  NavMesh& part = tile.mesh;
  std::vector<VertexId> ring;
  for (const PolygonId polygon : members.polygons) {
    ring.clear();
    for (const Corner& corner : mesh_.corners[mesh_.polygons[polygon].corners]) {
      ring.push_back(copy_once(corner.vertex, mesh_.vertices, part.vertices, vertex_in_tile_,
                               numbers.vertices));
    }
    polygon_in_tile_[polygon] = add_polygon(part, ring, mesh_.polygons[polygon].area);
    numbers.polygons.push_back(
        {polygon, mesh_.polygons[polygon].corners.first, mesh_.surface.of_polygon[polygon].first});
    const TriangleId first = part.surface.triangles.next_id();
    for (auto triangle : mesh_.surface.triangles[mesh_.surface.of_polygon[polygon]]) {
      for (PointId& point : triangle) {
        point = copy_once(point, mesh_.surface.points, part.surface.points, point_in_tile_,
                          numbers.points);
      }
      part.surface.triangles.add(triangle);
    }
    part.surface.of_polygon.add({first, part.surface.triangles.next_id()});
    for (const auto& [name, values] : mesh_.attributes) part.attributes[name].add(values[polygon]);
  }

  CornerId edge(0);
  for (const PolygonId polygon : members.polygons) {
    for (const Corner& corner : mesh_.corners[mesh_.polygons[polygon].corners]) {
      if (corner.neighbour.valid() && polygon_in_tile_[corner.neighbour].valid()) {
        const PolygonId neighbour = polygon_in_tile_[corner.neighbour];
        const CornerId first = mesh_.polygons[corner.neighbour].corners.first;
        part.corners[edge].neighbour = neighbour;
        part.corners[edge].twin =
            part.polygons[neighbour].corners.first + (corner.twin.value - first.value);
      } else if (corner.neighbour.valid()) {
        tile.portals.push_back(edge);
        numbers.portals.push_back({edge, corner.neighbour, corner.twin});
      }
      edge = edge + 1;
    }
  }
  forget(members.polygons, polygon_in_tile_);
  forget(numbers.vertices, vertex_in_tile_);
  forget(numbers.points, point_in_tile_);
}

void TileCutter::copy_unused(MeshTile& tile, TileNumbers& numbers) const {
  std::vector<bool> used(mesh_.vertices.size());
  for (const Corner& corner : mesh_.corners) used[corner.vertex.value] = true;
  copy_others(used, mesh_.vertices, tile.mesh.vertices, numbers.vertices);
  used.assign(mesh_.surface.points.size(), false);
  for (const auto& triangle : mesh_.surface.triangles) {
    for (const PointId point : triangle) used[point.value] = true;
  }
  copy_others(used, mesh_.surface.points, tile.mesh.surface.points, numbers.points);
}

}  // namespace navkiln
