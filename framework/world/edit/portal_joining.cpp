#include "portal_joining.hpp"

#include <algorithm>
#include <utility>

namespace navkiln::carving {
namespace {

std::pair<double, double> key_of(Vec3 point) { return {point.x, point.z}; }

}  // namespace

PortalJoiner::PortalJoiner(GroundTables& tables, const MeshLookup& before,
                           Paged<VertexId, std::uint32_t> old_users, Memory* memory)
    : altered(memory),
      unused(memory),
      tables_(tables),
      original_(*before.mesh().original),
      before_(before),
      old_users_(old_users),
      bared_(memory),
      index_(before.index()) {
  index_.tiles = &tables;
}

void PortalJoiner::lift(std::span<const PolygonId> polygons) {
  for (const PolygonId polygon : polygons) tables_.polygons.write(polygon) = {};
  for (const PolygonId polygon : polygons) {
    for (const CornerId edge : before_.mesh().polygons[polygon].corners) {
      const Corner corner = tables_.corners[edge];
      release(corner.vertex);
      if (!corner.twin.valid() || tables_.polygons[corner.neighbour].corners.empty()) continue;
      tables_.corners.write(corner.twin) = {corner.next_vertex, corner.vertex};
      altered.push_back(corner.neighbour);
      bared_.push_back({corner.neighbour, corner.twin});
    }
  }
  std::ranges::stable_sort(bared_, {}, [&](Edge edge) { return key_of(start_of(edge)); });
}

void PortalJoiner::join(PolygonId polygon, CornerId edge) {
  const Corner corner = tables_.corners[edge];
  if (corner.twin.valid()) return;
  const Edge own{polygon, edge};
  const Edge twin =
      wall_between(tables_.vertices[corner.next_vertex], tables_.vertices[corner.vertex]);
  if (!twin.corner.valid()) return;
  weld(own, after(twin));
  weld(after(own), twin);
  for (const auto& [from, to] : {std::pair(own, twin), std::pair(twin, own)}) {
    Corner& portal = tables_.corners.write(from.corner);
    portal.neighbour = to.polygon;
    portal.twin = to.corner;
  }
  altered.push_back(twin.polygon);
}

// Mostly it is one that led into the tile that was there before.
PortalJoiner::Edge PortalJoiner::wall_between(Vec3 start, Vec3 end) const {
  const auto fits = [&](Edge edge) {
    const Corner& corner = tables_.corners[edge.corner];
    return !corner.twin.valid() && start_of(edge) == start &&
           tables_.vertices[corner.next_vertex] == end;
  };
  for (const Edge edge : std::ranges::equal_range(
           bared_, key_of(start), {}, [&](Edge any) { return key_of(start_of(any)); })) {
    if (fits(edge)) return edge;
  }
  Edge found;
  index_.for_each_touching({start, start}, [&](PolygonId polygon, const Bounds& box) {
    if (!box.touches({end, end})) return;
    for (const CornerId edge : tables_.polygons[polygon].corners) {
      if (fits({polygon, edge})) found = {polygon, edge};
    }
  });
  return found;
}

Vec3 PortalJoiner::start_of(Edge edge) const {
  return tables_.vertices[tables_.corners[edge.corner].vertex];
}

PortalJoiner::Edge PortalJoiner::after(Edge edge) const {
  return {edge.polygon, tables_.polygons[edge.polygon].corners.after(edge.corner)};
}

bool PortalJoiner::is_old(VertexId vertex) const {
  return original_.vertices.holds(vertex) || (old_users_.holds(vertex) && old_users_[vertex] > 0);
}

// Gives the fans at two corners one vertex. An old one is kept, so that less is carved again.
void PortalJoiner::weld(Edge one, Edge other) {
  if (is_old(tables_.corners[one.corner].vertex)) std::swap(one, other);
  move_fan(one, tables_.corners[other.corner].vertex);
}

void PortalJoiner::move_fan(Edge start, VertexId vertex) {
  const Corner leaving = tables_.corners[start.corner];
  if (leaving.vertex == vertex) return;
  release(leaving.vertex);
  if (!original_.vertices.holds(vertex)) ++tables_.users.write(vertex);
  if (original_.polygons.holds(start.polygon)) tables_.has_changed_original = true;
  altered.push_back(start.polygon);

  const CornerId previous = tables_.polygons[start.polygon].corners.before(start.corner);
  tables_.corners.write(start.corner).vertex = vertex;
  tables_.corners.write(previous).next_vertex = vertex;
  const Corner arriving = tables_.corners[previous];
  if (arriving.twin.valid()) move_fan({arriving.neighbour, arriving.twin}, vertex);
  if (leaving.twin.valid()) move_fan(after({leaving.neighbour, leaving.twin}), vertex);
}

void PortalJoiner::release(VertexId vertex) {
  if (!original_.vertices.holds(vertex) && --tables_.users.write(vertex) == 0) {
    unused.push_back(vertex);
  }
}

}  // namespace navkiln::carving
