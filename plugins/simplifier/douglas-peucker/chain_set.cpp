#include "chain_set.hpp"

#include <algorithm>

namespace navkiln::chains {
namespace {

ChainKind kind_of(RegionId region, RegionId across, const Table<RegionId, Area>& areas) {
  if (across == wall) return ChainKind::walls;
  if (across == next_tile) return ChainKind::tile_border;
  return areas[region] == areas[across] ? ChainKind::region_border : ChainKind::area_border;
}

}  // namespace

ChainSet::ChainSet(const Outlines& outlines, Memory* memory)
    : outlines_(outlines),
      fixed_(outlines.vertices.size(), 0, memory),
      entries_(memory),
      vertices_(memory),
      points_(memory),
      keep_(memory) {
  find_fixed_vertices(memory);
  Table<RegionId, Area> areas(memory);
  for (const Outline& outline : outlines.outlines) {
    if (!areas.holds(outline.region)) areas.resize(outline.region.value + 1);
    areas[outline.region] = outline.area;
    for (const RingId ring : outline.rings) anchor(outlines.rings[ring]);
  }
  vertices_.reserve(outlines.corners.size());
  for (const Outline& outline : outlines.outlines) {
    for (const RingId ring : outline.rings) add_chains(outlines.rings[ring], outline.region, areas);
  }
  points_.reserve(vertices_.size());
  keep_.reserve(vertices_.size());
  for (const VertexId vertex : vertices_) {
    points_.push_back(outlines.vertices[vertex].position);
    keep_.push_back(fixed_[vertex]);
  }
}

// A vertex stays where what lies across changes, where more than two borders meet, and at a tile's
// corner.
void ChainSet::find_fixed_vertices(Memory* memory) {
  Table<VertexId, std::uint8_t> uses(outlines_.vertices.size(), 0, memory);
  for (const IdRange<CornerId> ring : outlines_.rings) {
    for (const CornerId id : ring) {
      const OutlineCorner& corner = outlines_.corners[id];
      const bool changes = corner.across != outlines_.corners[ring.before(id)].across;
      const bool turns_with_tile = corner.across == next_tile &&
                                   turn(outlines_.position(ring.before(id)), outlines_.position(id),
                                        outlines_.position(ring.after(id))) != 0;
      if (++uses[corner.vertex] > 2 || changes || turns_with_tile) fixed_[corner.vertex] = 1;
    }
  }
}

// A ring with no fixed vertex is held at two far-apart corners, which any good outline would keep.
void ChainSet::anchor(IdRange<CornerId> ring) {
  const auto corners = outlines_.corners[ring];
  const auto is_fixed = [&](const OutlineCorner& corner) { return fixed_[corner.vertex] != 0; };
  if (std::any_of(corners.begin(), corners.end(), is_fixed)) return;
  const auto farthest_from = [&](CornerId from) {
    CornerId farthest = from;
    double most = 0;
    for (const CornerId id : ring) {
      const double away = ground_distance_squared(outlines_.position(from), outlines_.position(id));
      if (away > most) {
        most = away;
        farthest = id;
      }
    }
    return farthest;
  };
  const CornerId one = farthest_from(ring.first);
  fixed_[outlines_.corners[one].vertex] = 1;
  fixed_[outlines_.corners[farthest_from(one)].vertex] = 1;
}

void ChainSet::add_chains(IdRange<CornerId> ring, RegionId region,
                          const Table<RegionId, Area>& areas) {
  for (const CornerId start : ring) {
    const auto [vertex, across] = outlines_.corners[start];
    const bool belongs_to_neighbour = across != wall && across < region;
    if (fixed_[vertex] == 0 || belongs_to_neighbour) continue;
    const std::size_t first = vertices_.size();
    vertices_.push_back(vertex);
    CornerId corner = start;
    do {
      corner = ring.after(corner);
      vertices_.push_back(outlines_.corners[corner].vertex);
    } while (fixed_[vertices_.back()] == 0);
    entries_.push_back(
        {kind_of(region, across, areas), region, across, first, vertices_.size() - first});
  }
}

Outlines ChainSet::simplified(Memory* memory) const {
  Outlines result(memory);
  result.outlines = outlines_.outlines;
  result.may_overlap = outlines_.may_overlap;
  Table<VertexId, VertexId> new_id(outlines_.vertices.size(), memory);
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    if (keep_[i] != 0 && !new_id[vertices_[i]].valid()) {
      new_id[vertices_[i]] = result.vertices.add(outlines_.vertices[vertices_[i]]);
    }
  }
  for (const IdRange<CornerId> ring : outlines_.rings) {
    const CornerId first = result.corners.next_id();
    for (const auto& [vertex, across] : outlines_.corners[ring]) {
      if (new_id[vertex].valid()) result.corners.add({new_id[vertex], across});
    }
    result.rings.add({first, result.corners.next_id()});
  }
  return result;
}

}  // namespace navkiln::chains
