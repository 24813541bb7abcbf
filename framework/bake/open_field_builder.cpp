#include "open_field_builder.hpp"

#include <algorithm>
#include <navkiln/compiler.hpp>

#include "floor_links.hpp"

namespace navkiln {
namespace {

// Returns the least height between two floors of one column.
std::int32_t add_floors(const FilterRequest& request, const SpanAreas& areas, OpenField& field) {
  const Tile& tile = request.tile;
  std::uint32_t count = 1;
  for (const Area area : areas) count += area == Area::blocked ? 0 : 1;
  field.first.resize(tile.column_count() + 1);
  field.cell.resize(count);
  field.height.resize(count);
  field.ceiling.resize(count);
  field.area.resize(count, Area::blocked);
  field.neighbours.resize(count, {no_floor, no_floor, no_floor, no_floor});

  std::int32_t closest = open_sky;
  FloorId floor(1);
  const Span* const spans = request.field.spans.data();
  const SpanId* first = request.field.first.data();
  FloorId* first_floor = field.first.data();
  const int width = tile.width;
  for (int z = 0; z < tile.depth; ++z) {
    for (int x = 0; x < width; ++x, ++first) {
      *first_floor++ = floor;
      std::int32_t below = -open_sky / 2;
      const std::uint32_t end = first[1].value;
      for (std::uint32_t span = first[0].value; span != end; ++span) {
        const Area area = areas[SpanId(span)];
        if (area == Area::blocked) continue;
        const std::int32_t height = spans[span].top;
        closest = std::min(closest, height - below);
        below = height;
        field.cell[floor] = {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(z)};
        field.height[floor] = height;
        field.ceiling[floor] = span + 1 == end ? open_sky : spans[span + 1].bottom;
        field.area[floor] = area;
        floor = floor + 1;
      }
    }
  }
  field.first.back() = floor;
  return closest;
}

RampRises ramp_rises(const FilterRequest& request, const SpanAreas& areas, Memory* memory) {
  RampRises rises(memory);
  if (request.agent.max_rise() == request.agent.climb) return rises;
  rises.add(0);
  for (const SpanId span : areas.ids()) {
    if (areas[span] != Area::blocked)
      rises.add(request.agent.rise_on(request.field.spans[span].slope));
  }
  return rises;
}

// Where four steps round one of the floor's corners end on another storey, both storeys go, or the
// one that stayed would lie beside a slit. The walk the other way round is made from that storey.
void list_spiral_corners(const OpenField& field, FloorId floor, Array<FloorId>& ambiguous) {
  const auto* const next = field.neighbours.data();
  NAVKILN_UNROLL
  for (const Side first : all_sides) {
    const Side second = next_side(first);
    const FloorId across = next[next[floor.value][first].value][second];
    const FloorId end = next[next[across.value][opposite_side(first)].value][opposite_side(second)];
    if (end != floor && end != no_floor) ambiguous.insert(ambiguous.end(), {floor, end});
  }
}

// Whether the floor lies beside a slightly lower one that it is not linked to. Up to three links
// round a corner could join the two, and their walls would then be one edge.
bool is_above_a_slit(const OpenField& field, FloorId floor, const FilterRequest& request) {
  const std::int64_t lowest = field.height[floor] - std::int64_t{3} * request.agent.max_rise() - 1;
  return std::any_of(all_sides.begin(), all_sides.end(), [&](Side side) {
    const int x = field.cell[floor].x + side_dx[side];
    const int z = field.cell[floor].z + side_dz[side];
    if (field.neighbours[floor][side] != no_floor || !request.tile.holds(x, z)) return false;
    for (const FloorId beside : field.column(request.tile.column(x, z))) {
      const std::int32_t height = field.height[beside];
      if (height >= lowest && height <= field.height[floor] && field.walkable(beside)) return true;
    }
    return false;
  });
}

// Blocks the floors that polygons could not tell apart. Stairs that wind round a single point get a
// post, and a slit gets the width of a cell, unless erosion will widen it anyway. `four_steps` is
// the most that a walk round a corner can rise.
void block_ambiguous_floors(const FilterRequest& request, std::int32_t closest_storeys,
                            std::int64_t four_steps, OpenField& field, Memory* memory) {
  Array<FloorId> ambiguous(memory);
  Array<FloorId> buried(memory);
  // A floor this close under another is one storey with it. Only with no headroom filter.
  const std::int32_t least_gap = request.agent.height / 2;
  if (closest_storeys <= four_steps || closest_storeys < least_gap) {
    FloorId walked = no_floor;
    for (FloorId lower(1), upper(2); upper.value < field.size(); lower = upper, ++upper.value) {
      if (code_of(field.cell[lower]) != code_of(field.cell[upper])) continue;
      const std::int32_t gap = field.height[upper] - field.height[lower];
      if (gap < least_gap) buried.push_back(lower);
      if (gap > four_steps) continue;
      if (lower != walked) list_spiral_corners(field, lower, ambiguous);
      list_spiral_corners(field, upper, ambiguous);
      walked = upper;
    }
  }
  // These go first, since a floor that loses its link to one may then lie above a slit.
  for (const FloorId floor : buried) field.block(floor);
  if (request.agent.radius <= 0.5) {
    for (const FloorId floor : field.floors()) {
      if (is_above_a_slit(field, floor, request)) ambiguous.push_back(floor);
    }
  }
  for (const FloorId floor : ambiguous) field.block(floor);
}

}  // namespace

SpanAreas areas_by_slope(const FilterRequest& request, Memory* memory) {
  const auto& spans = request.field.spans;
  SpanAreas areas(spans.size(), memory);
  std::transform(spans.begin(), spans.end(), areas.begin(),
                 [steepest = request.agent.slope](const Span& span) {
                   return span.slope <= steepest ? span.area : Area::blocked;
                 });
  return areas;
}

OpenField build_open_field(const FilterRequest& filtered, const SpanAreas& areas, Memory* memory) {
  GridAgent agent = filtered.voxel_agent();
  // Exact walls keep every cell that holds a free point, so they widen a slit by a cell less.
  agent.radius = filtered.agent.radius - (filtered.exact_walls ? 1 : 0);
  const FilterRequest request{filtered.tile, agent, filtered.field, filtered.scene};
  OpenField field(memory);
  const std::int32_t closest_storeys = add_floors(request, areas, field);
  const RampRises rises = ramp_rises(request, areas, memory);
  const std::int64_t along_x = link_floors(high_x, request.agent, rises, field);
  const std::int64_t along_z = link_floors(high_z, request.agent, rises, field);
  block_ambiguous_floors(request, closest_storeys, 2 * (along_x + along_z), field, memory);
  return field;
}

}  // namespace navkiln
