#include "ground_swap.hpp"

#include <algorithm>
#include <iterator>

#include "sight.hpp"
#include "sort_unique.hpp"
#include "step_over.hpp"

namespace navkiln::carving {
namespace {

void give_back_numbers(VersionState& state, const GroundChange& change) {
  for (const LaidTile* tile : change.gone) {
    state.polygons.pool.give_back(tile->polygons);
    state.corners.pool.give_back(tile->corners);
    for (const Area area : tile->areas) {
      if (area != Area::blocked) state.areas.release(area);
    }
  }
  IdRange<VertexId> run;
  for (const VertexId vertex : change.unused) {
    if (vertex != run.last) state.vertices.pool.give_back(std::exchange(run, {vertex, vertex}));
    run.last = vertex + 1;
  }
  state.vertices.pool.give_back(run);
}

void copy_laid(VersionState& state, std::span<const PolygonId> laid, IslandChange& islands) {
  const MeshView& ground = state.ground().mesh();
  state.lineages.grow_to(state.polygons.size());
  for (const PolygonId polygon : laid) {
    state.polygons.write(polygon) = ground.polygons[polygon];
    state.lineages.write(polygon) = {.origin = polygon};
  }
  for (const PolygonId polygon : laid) {
    for (const CornerId edge : ground.polygons[polygon].corners) {
      const Corner& corner = ground.corners[edge];
      const bool is_open = corner.twin.valid() && !state.polygons[corner.neighbour].corners.empty();
      state.corners.write(edge) = is_open ? corner : Corner{corner.vertex, corner.next_vertex};
    }
  }
  islands.fresh.insert(islands.fresh.end(), laid.begin(), laid.end());
}

// An edge that has kept its twin on the ground may lead to a piece, and goes on doing so. A polygon
// that has pieces gets its corners too, for when it is whole again.
void copy_altered(VersionState& state, PolygonId polygon, const MeshView& before) {
  const MeshView& ground = state.ground().mesh();
  for (const CornerId edge : ground.polygons[polygon].corners) {
    Corner corner = ground.corners[edge];
    if (SameItem{}(corner, before.corners[edge])) continue;
    if (corner.twin == before.corners[edge].twin) {
      corner.neighbour = state.corners[edge].neighbour;
      corner.twin = state.corners[edge].twin;
    }
    state.corners.write(edge) = corner;
  }
}

}  // namespace

// Whether an obstacle is stepped over depends on all the floor under it, and so may change for
// polygons that are far from the new ones.
Array<PolygonId> polygons_to_carve_anew(const VersionState& state, const GroundChange& change,
                                        Budget& budget, Memory* memory) {
  Array<const Entry*> obstacles(memory);
  for (const Bounds& region : change.regions) {
    state.obstacles.for_each_touching(region, [&](const Entry& one) { obstacles.push_back(&one); });
  }
  sort_unique(obstacles, &Entry::order);

  const MeshLookup& before = state.ground();
  const MeshLookup& after = state.original->ground_with(change.ground.get());
  Array<PolygonId> polygons(change.altered, memory);
  for (const Entry* obstacle : obstacles) {
    for (const Shape& shape : obstacle->shapes) {
      std::ranges::set_symmetric_difference(floor_that_steps_over(shape, before, budget, memory),
                                            floor_that_steps_over(shape, after, budget, memory),
                                            std::back_inserter(polygons));
    }
  }
  std::erase_if(polygons,
                [&](PolygonId polygon) { return !before.has(polygon) || !after.has(polygon); });
  sort_unique(polygons);
  return polygons;
}

// A snap sees the ground within its reach, and the walls within the range of sight beyond that.
Array<const Entry*> links_to_snap_anew(const VersionState& state, const GroundChange& change,
                                       Memory* memory) {
  const double across = state.original->index.link_snap().across + state.ground().epsilon();
  const double reach = across + range_of_sight(state.mesh());
  Array<const Entry*> links(memory);
  for (const Bounds& region : change.regions) {
    const Bounds near = region.grown({reach, 0, reach});
    state.loose_links.for_each_touching(near, [&](const Entry& link) { links.push_back(&link); });
    if (state.attached_links.empty()) continue;
    const Bounds snapped = near.grown({across, 0, across});
    state.ground().index().for_each_touching(snapped, [&](PolygonId polygon, const Bounds&) {
      const AttachedLinks* attached = state.attached_links.find(polygon.value);
      if (attached == nullptr) return;
      for (const auto& link : attached->links) links.push_back(link.get());
    });
  }
  sort_unique(links, &Entry::order);
  return links;
}

void install_ground(VersionState& state, const GroundChange& change, IslandChange& islands) {
  const MeshView& before = state.ground().mesh();  // the earlier version keeps it alive
  state.tiled = change.ground;
  for (const PolygonId polygon : change.lifted) islands.take_out(state, polygon);
  copy_laid(state, change.laid, islands);
  for (const PolygonId polygon : change.altered) copy_altered(state, polygon, before);
  give_back_numbers(state, change);
}

}  // namespace navkiln::carving
