#include "part_outlines.hpp"

#include <navkiln/kit/geometry/rings.hpp>
#include <tuple>
#include <utility>

#include "split_regions.hpp"

namespace navkiln::walls {
namespace {

using EdgeId = Id<struct PartEdgeTag>;

class Tracer {
 public:
  Tracer(const WallsRequest& request, const Regions& regions, const FreeParts& parts,
         Memory* memory)
      : field_(request.field),
        parts_(parts),
        regions_(regions),
        note_of_(field_.size(), 0, memory),
        notes_(1, memory),
        edges_(memory),
        rings_(memory),
        outlines_(memory) {
    const std::size_t guess = 64 + 2 * request.contours.corners.size();
    notes_.reserve(guess);
    edges_.reserve(4 * guess);
    outlines_.corners.reserve(guess);
    outlines_.vertices.reserve(guess);
    outlines_.may_overlap = request.contours.may_overlap;
  }

  Outlines trace() && {
    const auto& region_of = regions_.of_floor;
    for (const FloorId floor : field_.floors()) {
      const RegionId region = region_of[floor];
      if (region == no_region) continue;
      // A ring round whole cells runs along this side of one of them.
      const auto& beside = field_.neighbours[floor];
      if (parts_.is_whole(floor) && region_of[beside[low_x]] == region) continue;
      for (const EdgeId edge : note(floor).edges) {
        if (!edges_[edge].is_traced && !is_inner(edge)) follow(edge);
      }
    }
    group_rings_by_region();
    return std::move(outlines_);
  }

 private:
  static constexpr std::uint8_t no_portal = 4;

  // An edge of a floor's part: a wall, or a portal to the floor beyond one side.
  struct Edge {
    FloorId floor;
    LatticePoint start;
    VertexId vertex;
    std::uint8_t portal = no_portal;
    bool is_traced = false;
  };

  struct Note {
    IdRange<EdgeId> edges;
    std::array<EdgeId, 4> portals;
  };

  struct Ring {
    RegionId region;
    double area = 0;
    IdRange<CornerId> corners;
  };

  // Only floors along a border get one.
  const Note& note(FloorId floor) {
    if (note_of_[floor] == 0) {
      note_of_[floor] = static_cast<std::uint32_t>(notes_.size());
      list_edges(floor, notes_.emplace_back());
    }
    return notes_[note_of_[floor]];
  }

  void list_edges(FloorId floor, Note& note) {
    note.edges.first = edges_.next_id();
    const std::span<const LatticePoint> ring = parts_.ring(floor);
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const LatticePoint from = ring[i];
      const LatticePoint to = ring[i + 1 < ring.size() ? i + 1 : 0];
      const std::size_t side = side_of(from, to);
      const FloorId beyond = side == no_portal ? no_floor : field_.neighbours[floor][side];
      const Opening portal =
          beyond == no_floor ? Opening() : parts_.portal(floor, static_cast<Side>(side), beyond);
      if (!portal.is_open()) {
        edges_.add({floor, from});
        continue;
      }
      const bool rises = along(side, from) < along(side, to);
      const auto at = [&](std::int16_t place) {
        return side % 2 == 0 ? LatticePoint{from.x, place} : LatticePoint{place, from.z};
      };
      const LatticePoint first = at(rises ? portal.low : portal.high);
      const LatticePoint last = at(rises ? portal.high : portal.low);
      if (first != from) edges_.add({floor, from});
      note.portals[side] = edges_.add({floor, first, {}, static_cast<std::uint8_t>(side)});
      if (last != to) edges_.add({floor, last});
    }
    note.edges.last = edges_.next_id();
  }

  [[nodiscard]] FloorId beyond(EdgeId edge) const {
    const std::uint8_t side = edges_[edge].portal;
    return side == no_portal ? no_floor : field_.neighbours[edges_[edge].floor][side];
  }
  [[nodiscard]] bool is_inner(EdgeId edge) const {
    return regions_.of_floor[beyond(edge)] == regions_.of_floor[edges_[edge].floor];
  }
  EdgeId after(EdgeId edge) { return note(edges_[edge].floor).edges.after(edge); }
  EdgeId before(EdgeId edge) { return note(edges_[edge].floor).edges.before(edge); }
  EdgeId twin(EdgeId portal) {
    const Side back = opposite_side(static_cast<Side>(edges_[portal].portal));
    return note(beyond(portal)).portals[back];
  }

  [[nodiscard]] RegionId across(EdgeId edge) const {
    const FloorId floor = beyond(edge);
    if (floor == no_floor) return wall;
    return regions_.of_floor[floor] == no_region ? next_tile : regions_.of_floor[floor];
  }

  void follow(EdgeId first_edge) {
    const CornerId first = outlines_.corners.next_id();
    EdgeId edge = first_edge;
    RegionId came_along;
    do {
      edges_[edge].is_traced = true;
      const RegionId other = across(edge);
      const VertexId start =
          other == wall && came_along == wall ? new_vertex(edge) : shared_vertex(edge);
      outlines_.corners.add({start, other});
      came_along = other;
      for (edge = after(edge); is_inner(edge);) edge = after(twin(edge));
    } while (edge != first_edge);
    const IdRange<CornerId> corners{first, outlines_.corners.next_id()};
    rings_.push_back({regions_.of_floor[edges_[edge].floor],
                      kit::signed_area(kit::ring_of(outlines_, corners)), corners});
  }

  VertexId new_vertex(EdgeId edge) {
    const FloorId floor = edges_[edge].floor;
    const LatticePoint point = edges_[edge].start;
    return outlines_.vertices.add(
        {{field_.cell[floor].x + point.x * (1.0 / lattice), 1.0 * field_.height[floor],
          field_.cell[floor].z + point.z * (1.0 / lattice)},
         floor});
  }

  // All edges that portals join round a point start at one vertex.
  VertexId shared_vertex(EdgeId edge) {
    if (edges_[edge].vertex.valid()) return edges_[edge].vertex;
    const VertexId vertex = edges_[edge].vertex = new_vertex(edge);
    const auto claim = [&](EdgeId other) {
      return !std::exchange(edges_[other].vertex, vertex).valid();
    };
    for (EdgeId at = edge; edges_[at].portal != no_portal;) {
      at = after(twin(at));
      if (!claim(at)) break;
    }
    for (EdgeId at = before(edge); edges_[at].portal != no_portal; at = before(at)) {
      at = twin(at);
      if (!claim(at)) break;
    }
    return vertex;
  }

  void group_rings_by_region() {
    std::ranges::sort(rings_, {}, [](const Ring& ring) {
      return std::tuple(ring.region, -ring.area, ring.corners.first);
    });
    for (const Ring& ring : rings_) {
      const RingId id = outlines_.rings.add(ring.corners);
      if (outlines_.outlines.empty() || outlines_.outlines.back().region != ring.region) {
        outlines_.outlines.push_back({ring.region, regions_.area[ring.region], {id, id}});
      }
      outlines_.outlines.back().rings.last = id + 1;
    }
  }

  const OpenField& field_;
  const FreeParts& parts_;
  const Regions& regions_;
  Table<FloorId, std::uint32_t> note_of_;
  Array<Note> notes_;
  Table<EdgeId, Edge> edges_;
  Array<Ring> rings_;
  Outlines outlines_;
};

}  // namespace

Outlines trace_parts(const WallsRequest& request, const FreeParts& parts, Memory* memory) {
  const std::optional<Regions> split = split_regions(request.field, request.regions, parts, memory);
  return Tracer(request, split ? *split : request.regions, parts, memory).trace();
}

}  // namespace navkiln::walls
