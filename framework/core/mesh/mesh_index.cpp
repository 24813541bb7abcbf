#include "mesh_index.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mesh_builder.hpp"

namespace navkiln {
namespace {

// An end may be put in the corner of a room or a ledge, from which the mesh stands back by the
// radius and up to two cells both ways, and as high as the agent's middle.
Snap within_reach(Snap snap, const NavMesh& mesh) {
  const Agent& agent = mesh.agent;
  if (agent.height == 0) return snap;  // a mesh made by hand need not have an agent
  return {std::min(snap.across, 1.5 * agent.radius + 3 * mesh.grid.cell),
          std::min(snap.height, std::max(agent.height / 2, agent.climb) + mesh.grid.cell_height)};
}

}  // namespace

LinkEnds snap_ends(const Link& link, const MeshQueries& ground, Snap snap) {
  return {ground.nearest(link.from, snap, nullptr).value_or(MeshPoint{}),
          ground.nearest(link.to, snap, nullptr).value_or(MeshPoint{})};
}

Passage passage_along(const Link& link, const MeshPoint& from, const MeshPoint& to, Area area) {
  return {from, to, link.cost.value_or(distance(from.position, to.position)), area, &link};
}

void sort_by_start(std::span<Passage> passages) {
  std::stable_sort(passages.begin(), passages.end(), [](const Passage& a, const Passage& b) {
    return a.from.polygon < b.from.polygon;
  });
}

MeshIndex::MeshIndex(const NavMesh& mesh, Snap link_snap)
    : MeshLookup({&mesh, &boxes_, &wall_index_, nullptr, rounding_distance(mesh)}),
      boxes_(polygon_tree(mesh)),
      wall_index_(mesh.walls, mesh.grid.cell / 64),
      link_snap_(within_reach(link_snap, mesh)) {
  MeshView view{.original = &mesh,
                .vertices = in_pages(mesh.vertices, vertex_pages_),
                .corners = in_pages(mesh.corners, corner_pages_),
                .polygons = in_pages(mesh.polygons, polygon_pages_),
                .area_names = mesh.area_names,
                .area_tags = mesh.area_tags};
  show(view);
  attach_links(mesh);
  view.passages = in_pages(passages_, passage_pages_);
  view.passages_from = in_pages(passages_from_, passages_from_pages_);
  show(view);
}

std::string loose_end_advice(const MeshIndex& index) {
  return fmt::format(
      "move that end to within {:.3g} across and {:.3g} in height of where the agent can stand",
      index.link_snap().across, index.link_snap().height);
}

void MeshIndex::attach_links(const NavMesh& mesh) {
  for (const Link& link : mesh.links) {
    const LinkEnds ends = ends_of(link);
    if (!ends.attached()) {
      unattached_.push_back(&link);
      continue;
    }
    const Area area = find_area(mesh.area_names, mesh.area_tags, link.area, link.tags);
    passages_.add(passage_along(link, ends.from, ends.to, area));
    if (link.both_ways) passages_.add(passage_along(link, ends.to, ends.from, area));
  }
  if (passages_.empty()) return;

  sort_by_start(passages_);
  passages_from_.resize(mesh.polygons.size());
  for (const PassageId passage : passages_.ids()) {
    extend_to(passages_from_[passages_[passage].from.polygon], passage);
  }
}

}  // namespace navkiln
