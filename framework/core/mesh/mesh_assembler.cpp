#include "mesh_assembler.hpp"

#include <algorithm>
#include <navkiln/error.hpp>
#include <utility>

#include "mesh_builder.hpp"
#include "validation.hpp"

namespace navkiln {
namespace {

template <class Item, class Allocator>
Item& item_at(std::vector<Item, Allocator>& items, std::uint64_t number) {
  if (number >= items.size()) throw Error("a tile has a number beyond the whole mesh");
  return items[number];
}

// Where a part of a tile's polygon is in the whole mesh.
template <class IdType>
IdType moved(IdType id, IdRange<IdType> from, IdType to) {
  return to + (id.value - from.first.value);
}

}  // namespace

MeshAssembler::MeshAssembler(NavMesh empty, const MeshSize& size) : mesh_(std::move(empty)) {
  mesh_.vertices.resize(size.vertices);
  mesh_.corners.resize(size.corners);
  mesh_.polygons.resize(size.polygons);
  mesh_.surface.points.resize(size.points);
  mesh_.surface.triangles.resize(size.triangles, {PointId(0), PointId(0), PointId(0)});
  mesh_.surface.of_polygon.resize(size.polygons);
  mesh_.links.resize(size.links);
  for (auto& [name, values] : mesh_.attributes) values.resize(size.polygons);
}

void MeshAssembler::add(const MeshTile& tile, const TileNumbers& numbers) {
  const NavMesh& part = tile.mesh;
  const auto name_of = [](const auto& attribute) -> const std::string& { return attribute.first; };
  if (part.area_names != mesh_.area_names || part.area_tags != mesh_.area_tags ||
      !std::ranges::equal(part.attributes, mesh_.attributes, {}, name_of, name_of)) {
    throw Error("a tile has other area types or attributes than the whole mesh");
  }
  for (const VertexId vertex : part.vertices.ids()) {
    item_at(mesh_.vertices, numbers.vertices[vertex.value].value) = part.vertices[vertex];
  }
  for (const PointId point : part.surface.points.ids()) {
    item_at(mesh_.surface.points, numbers.points[point.value].value) = part.surface.points[point];
  }
  for (std::size_t i = 0; i < part.links.size(); ++i) {
    item_at(mesh_.links, numbers.links[i]) = part.links[i];
  }
  auto portal = numbers.portals.begin();
  for (const PolygonId polygon : part.polygons.ids()) {
    add_polygon(part, polygon, numbers);
    const IdRange<CornerId> edges = part.polygons[polygon].corners;
    for (; portal != numbers.portals.end() && portal->corner < edges.last; ++portal) {
      const CornerId first = numbers.polygons[polygon.value].first_corner;
      Corner& corner = mesh_.corners[moved(portal->corner, edges, first)];
      corner.neighbour = portal->neighbour;
      corner.twin = portal->twin;
    }
  }
}

void MeshAssembler::add_polygon(const NavMesh& part, PolygonId polygon,
                                const TileNumbers& numbers) {
  const auto& [number, first_corner, first_triangle] = numbers.polygons[polygon.value];
  const IdRange<CornerId> edges = part.polygons[polygon].corners;
  item_at(mesh_.polygons, number.value) = {.corners = {first_corner, first_corner + edges.size()},
                                           .area = part.polygons[polygon].area};
  std::uint64_t next = first_corner.value;
  for (const Corner& corner : part.corners[edges]) {
    Corner& copy = item_at(mesh_.corners, next++);
    copy = {numbers.vertices[corner.vertex.value], numbers.vertices[corner.next_vertex.value]};
    if (!corner.neighbour.valid()) continue;
    const TileNumbers::OfPolygon& neighbour = numbers.polygons[corner.neighbour.value];
    copy.neighbour = neighbour.polygon;
    copy.twin = moved(corner.twin, part.polygons[corner.neighbour].corners, neighbour.first_corner);
  }

  const IdRange<TriangleId> detail = part.surface.of_polygon[polygon];
  mesh_.surface.of_polygon[number] = {first_triangle, first_triangle + detail.size()};
  next = first_triangle.value;
  for (const auto& [a, b, c] : part.surface.triangles[detail]) {
    item_at(mesh_.surface.triangles, next++) = {numbers.points[a.value], numbers.points[b.value],
                                                numbers.points[c.value]};
  }
  for (const auto& [name, values] : part.attributes) {
    mesh_.attributes.at(name)[number] = values[polygon];
  }
}

NavMesh MeshAssembler::finish(WallPanels walls, bool lacks_tiles) && {
  mesh_.walls = std::move(walls);
  if (lacks_tiles) {
    std::erase_if(mesh_.links, [](const Link& link) { return link.name.empty(); });
    Table<PolygonId, std::uint8_t> missing;
    for (const Polygon& polygon : mesh_.polygons) missing.add(polygon.corners.empty() ? 1 : 0);
    mesh_ = without_polygons(missing, mesh_);
  }
  const std::vector<std::string> faults = validate_structure(mesh_);
  if (!faults.empty()) throw Error(faults.front());
  label_islands(mesh_);
  return std::move(mesh_);
}

}  // namespace navkiln
