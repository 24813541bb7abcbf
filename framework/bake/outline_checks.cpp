#include <algorithm>
#include <map>
#include <navkiln/kit/geometry/rings.hpp>
#include <set>
#include <tuple>
#include <vector>

#include "box_tree.hpp"
#include "stage_checks.hpp"

namespace navkiln {
namespace {

void check_indices(const Outlines& outlines, const ContoursRequest& source) {
  std::set<RegionId> seen;
  for (const Outline& outline : outlines.outlines) {
    require(
        outline.rings.first < outline.rings.last && outline.rings.last <= outlines.rings.next_id(),
        "an outline's rings are out of range");
    require(
        outline.region != wall && outline.region < next_tile && seen.insert(outline.region).second,
        "there is not one outline for each region");
    require(!source.regions.area.holds(outline.region) ||
                source.regions.area[outline.region] == outline.area,
            "an outline has not its region's area type");
  }
  for (const IdRange<CornerId> ring : outlines.rings) {
    require(ring.first < ring.last && ring.last <= outlines.corners.next_id() && ring.size() >= 3,
            "a ring has fewer than three corners, or they are out of range");
  }
  const Tile& tile = source.tile;
  for (const OutlineCorner& corner : outlines.corners) {
    require(outlines.vertices.holds(corner.vertex), "a corner's vertex is out of range");
    const auto& [position, floor] = outlines.vertices[corner.vertex];
    require(is_finite(position) && std::min(position.x, position.z) >= tile.halo &&
                position.x <= tile.width - tile.halo && position.z <= tile.depth - tile.halo,
            "a vertex lies outside the tile's core");
    require(source.field.cell.holds(floor) && source.field.walkable(floor),
            "a vertex names no walkable floor", position);
  }
}

void check_shared_borders(const Outlines& outlines) {
  using Edge = std::tuple<VertexId, VertexId, RegionId, RegionId>;
  std::vector<Edge> edges;
  for (const Outline& outline : outlines.outlines) {
    for (const IdRange<CornerId> ring : outlines.rings[outline.rings]) {
      for (const CornerId id : ring) {
        const auto [vertex, across] = outlines.corners[id];
        if (across == wall || across == next_tile) continue;
        edges.emplace_back(vertex, outlines.corners[ring.after(id)].vertex, outline.region, across);
      }
    }
  }
  std::sort(edges.begin(), edges.end());
  for (const auto& [from, to, left, right] : edges) {
    require(std::binary_search(edges.begin(), edges.end(), Edge(to, from, right, left)),
            "two regions differ about their shared border", outlines.vertices[from].position);
  }
}

// Whether either end of one edge lies inside the other, or the two cross.
bool clash(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto inside = [&](Vec3 point) {
    return kit::on_segment(point, a, b) && !same_ground(point, a) && !same_ground(point, b);
  };
  return inside(c) || inside(d) || kit::segments_cross(a, b, c, d);
}

void check_flat_outline(const Outlines& outlines, const Outline& outline) {
  std::vector<std::pair<Vec3, Vec3>> edges;
  std::vector<Bounds> boxes;
  for (const RingId id : outline.rings) {
    const IdRange<CornerId> ring = outlines.rings[id];
    const double area = kit::signed_area(kit::ring_of(outlines, ring));
    require(id == outline.rings.first ? area > 0 : area < 0,
            "a ring has no area, or runs the wrong way round", outlines.position(ring.first));
    for (const CornerId corner : ring) {
      const auto [from, to] =
          edges.emplace_back(outlines.position(corner), outlines.position(ring.after(corner)));
      require(!same_ground(from, to), "an edge has no length", from);
      boxes.emplace_back().add(Vec3{from.x, 0, from.z});
      boxes.back().add(Vec3{to.x, 0, to.z});
    }
  }
  const BoxTree tree(boxes);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    tree.for_each_touching(boxes[i], [&](std::uint32_t other) {
      require(!clash(edges[i].first, edges[i].second, edges[other].first, edges[other].second),
              "an outline crosses itself", edges[i].first);
    });
  }
}

// For each pair of a region and what lies across, the length of their border.
std::map<std::pair<RegionId, RegionId>, double> border_lengths(const Outlines& outlines) {
  std::map<std::pair<RegionId, RegionId>, double> lengths;
  for (const Outline& outline : outlines.outlines) {
    for (const IdRange<CornerId> ring : outlines.rings[outline.rings]) {
      for (const CornerId id : ring) {
        lengths[{outline.region, outlines.corners[id].across}] +=
            ground_distance(outlines.position(id), outlines.position(ring.after(id)));
      }
    }
  }
  return lengths;
}

void check_outlines(const Outlines& outlines, const ContoursRequest& source) {
  check_indices(outlines, source);
  check_shared_borders(outlines);
  if (outlines.may_overlap) return;
  for (const Outline& outline : outlines.outlines) check_flat_outline(outlines, outline);
}

}  // namespace

void check_contours(const Outlines& contours, const ContoursRequest& source) {
  const auto has_a_region = [&](const Outline& each) {
    return source.regions.area.holds(each.region);
  };
  require(contours.outlines.size() == source.regions.ids().size() &&
              std::ranges::all_of(contours.outlines, has_a_region),
          "there is not one outline for each region");
  check_outlines(contours, source);
  const auto lengths = border_lengths(contours);
  std::map<RegionId, double> tile_border;
  for (const FloorId floor : source.field.floors()) {
    const RegionId region = source.regions.of_floor[floor];
    for (const FloorId next : source.field.neighbours[floor]) {
      const RegionId other = source.regions.of_floor[next];
      if (region == no_region || next == no_floor || other == region) continue;
      if (other == no_region) ++tile_border[region];
      require(lengths.contains({region, other == no_region ? next_tile : other}),
              "an outline lacks its border with a neighbour");
    }
  }
  for (const auto& [region, cells] : tile_border) {
    require(lengths.at({region, next_tile}) == cells, "a tile border has not its cells' length");
  }
}

void check_walls(const Outlines& walls, const ContoursRequest& source, bool are_exact) {
  check_outlines(walls, source);
  const auto is_on_lattice = [](double value) { return value * 1024 == std::rint(value * 1024); };
  for (const CornerId corner : walls.corners.ids()) {
    const Vec3 position = walls.position(corner);
    require(!are_exact || (is_on_lattice(position.x) && is_on_lattice(position.z)),
            "a vertex is not on the lattice of 1/1024 cell", position);
  }
}

void check_simplified(const Outlines& outlines, const Outlines& contours,
                      const ContoursRequest& source) {
  require(outlines.outlines.size() == contours.outlines.size(),
          "there is not one outline for each region");
  check_outlines(outlines, source);
  require(outlines.rings.size() == contours.rings.size(), "a hole has vanished or appeared");
  const auto lengths = border_lengths(outlines);
  for (const auto& [sides, length] : border_lengths(contours)) {
    require(lengths.contains(sides), "a border between two regions has vanished");
    require(sides.second != next_tile || lengths.at(sides) == length, "a tile border has moved");
  }
}

}  // namespace navkiln
