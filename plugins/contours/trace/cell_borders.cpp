#include "cell_borders.hpp"

#include <algorithm>

namespace navkiln::contours {
namespace {

class Tracer {
 public:
  Tracer(const ContoursRequest& request, Memory* memory)
      : request_(request),
        field_(request.field),
        region_of_(request.regions.of_floor),
        outlines_(memory),
        inside_(memory),
        rings_(memory),
        note_of_(field_.size(), 0, memory),
        notes_(1, memory) {
    const std::size_t guess = 32 + field_.size() / 4;
    notes_.reserve(guess);
    inside_.reserve(guess);
    outlines_.corners.reserve(guess);
    outlines_.vertices.reserve(guess);
  }

  CellBorders trace() && {
    const RegionId* const region_of = region_of_.data();
    const auto* const neighbours = field_.neighbours.data();
    // The first floor along any ring has the ring on one of these two sides.
    for (const FloorId floor : field_.floors()) {
      const RegionId region = region_of[floor.value];
      if (region == no_region) continue;
      if (region_of[neighbours[floor.value][low_x].value] != region) start_at(floor, low_x);
      if (region_of[neighbours[floor.value][high_z].value] != region) start_at(floor, high_z);
    }
    group_rings_by_region();
    return {std::move(outlines_), std::move(inside_)};
  }

 private:
  struct Ring {
    RegionId region;
    IdRange<CornerId> corners;
  };

  // Only floors along a border need one.
  struct BorderFloor {
    std::array<VertexId, 4> vertices;  // by corner
    std::uint8_t traced_sides = 0;
  };

  BorderFloor& note(FloorId floor) {
    if (note_of_[floor] == 0) {
      note_of_[floor] = static_cast<std::uint32_t>(notes_.size());
      notes_.emplace_back();
    }
    return notes_[note_of_[floor]];
  }

  void start_at(FloorId floor, Side side) {
    if ((notes_[note_of_[floor]].traced_sides >> side & 1) == 0) follow(floor, side);
  }

  [[nodiscard]] bool is_border(FloorId floor, Side side) const {
    return region_of_[field_.neighbours[floor][side]] != region_of_[floor];
  }

  // Walks with the border on the right hand until it is back.
  void follow(FloorId first_floor, Side first_side) {
    const CornerId first = outlines_.corners.next_id();
    FloorId floor = first_floor;
    Side side = first_side;
    do {
      note(floor).traced_sides |= 1U << side;
      outlines_.corners.add({vertex(floor, side), across(floor, side)});
      inside_.add(floor);
      side = next_side(side);
      while (!is_border(floor, side)) {
        floor = field_.neighbours[floor][side];
        side = previous_side(side);
      }
    } while (floor != first_floor || side != first_side);
    rings_.push_back({region_of_[floor], {first, outlines_.corners.next_id()}});
  }

  [[nodiscard]] RegionId across(FloorId floor, Side side) const {
    const FloorId beyond = field_.neighbours[floor][side];
    if (beyond == no_floor) return wall;
    return region_of_[beyond] == no_region ? next_tile : region_of_[beyond];
  }

  // All floors of a fan share one vertex.
  VertexId vertex(FloorId floor, Side corner) {
    if (const VertexId known = note(floor).vertices[corner]; known.valid()) return known;
    const int x = field_.cell[floor].x + corner_dx[corner];
    const int z = field_.cell[floor].z + corner_dz[corner];
    const auto fan = field_.fan(floor, corner);
    const Vec3 position{static_cast<double>(x), static_cast<double>(height_at(x, z, fan)),
                        static_cast<double>(z)};
    const VertexId id = outlines_.vertices.add({position, floor});
    for (const Side at : all_sides) {
      if (region_of_[fan[at]] != no_region) note(fan[at]).vertices[at] = id;
    }
    return id;
  }

  // A floor is as high as its cell's highest point, so on a slope the lowest of the four cells
  // round a corner has the corner's true height. Eroded floors count too.
  [[nodiscard]] std::int32_t height_at(int x, int z, const std::array<FloorId, 4>& fan) const {
    std::int32_t lowest = open_sky;
    for (const FloorId floor : fan) {
      if (floor != no_floor) lowest = std::min(lowest, field_.height[floor]);
    }
    const std::int32_t limit = lowest - request_.agent.max_rise();
    for (const Side at : all_sides) {
      if (fan[at] != no_floor) continue;
      const std::size_t column = request_.tile.column(x - corner_dx[at], z - corner_dz[at]);
      for (const FloorId floor : field_.column(column)) {
        const std::int32_t height = field_.height[floor];
        if (height >= limit && !field_.walkable(floor)) lowest = std::min(lowest, height);
      }
    }
    return lowest;
  }

  // The scan meets a region's outer ring before its holes.
  void group_rings_by_region() {
    std::sort(rings_.begin(), rings_.end(), [](const Ring& a, const Ring& b) {
      return std::pair(a.region, a.corners.first) < std::pair(b.region, b.corners.first);
    });
    for (const Ring& ring : rings_) {
      const RingId id = outlines_.rings.add(ring.corners);
      if (outlines_.outlines.empty() || outlines_.outlines.back().region != ring.region) {
        outlines_.outlines.push_back({ring.region, request_.regions.area[ring.region], {id, id}});
      }
      outlines_.outlines.back().rings.last = id + 1;
    }
  }

  const ContoursRequest& request_;
  const OpenField& field_;
  const Table<FloorId, RegionId>& region_of_;
  Outlines outlines_;
  Table<CornerId, FloorId> inside_;
  Array<Ring> rings_;
  Table<FloorId, std::uint32_t> note_of_;  // 0 is a blank one
  Array<BorderFloor> notes_;
};

}  // namespace

CellBorders trace_cell_borders(const ContoursRequest& request, Memory* memory) {
  return Tracer(request, memory).trace();
}

}  // namespace navkiln::contours
