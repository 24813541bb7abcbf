#include <algorithm>
#include <utility>
#include <vector>

#include "stage_checks.hpp"

namespace navkiln {
namespace {

bool is_known(Area area, std::size_t area_count) {
  return area == Area::blocked || static_cast<std::size_t>(area) < area_count;
}

Vec3 place_of(const OpenField& field, FloorId floor) {
  return {field.cell[floor].x + 0.5, static_cast<double>(field.height[floor]),
          field.cell[floor].z + 0.5};
}

void check_lies_flat(const Regions& regions, const OpenField& field, const Tile& tile,
                     FloorId floor) {
  const auto only = [&](int dx, int dz, FloorId allowed) {
    for (const FloorId other :
         field.column(tile.column(field.cell[floor].x + dx, field.cell[floor].z + dz))) {
      require(other == allowed || regions.of_floor[other] != regions.of_floor[floor],
              "a region lies above itself, though the plugin does not say makes_overlap",
              place_of(field, floor));
    }
  };
  only(0, 0, floor);
  for (const Side side : all_sides)
    only(side_dx[side], side_dz[side], field.neighbours[floor][side]);
}

void check_connected(const Regions& regions, const OpenField& field) {
  Table<RegionId, std::uint8_t> met(regions.area.size(), 0);
  Table<FloorId, std::uint8_t> reached(field.size(), 0);
  std::vector<FloorId> open;
  for (const FloorId seed : field.floors()) {
    const RegionId region = regions.of_floor[seed];
    if (region == no_region || reached[seed] != 0) continue;
    require(met[region] == 0, "a region is in several pieces", place_of(field, seed));
    met[region] = reached[seed] = 1;
    for (open = {seed}; !open.empty();) {
      const FloorId floor = open.back();
      open.pop_back();
      for (const FloorId next : field.neighbours[floor]) {
        if (regions.of_floor[next] != region || reached[next] != 0) continue;
        reached[next] = 1;
        open.push_back(next);
      }
    }
  }
  require(std::cmp_equal(std::count(met.begin(), met.end(), 1), regions.ids().size()),
          "a region has no floors");
}

}  // namespace

void check_solids(const SolidField& field, const Tile& tile, std::size_t area_count) {
  require(field.first.size() == tile.column_count() + 1 && field.first.front() == SpanId(0) &&
              field.first.back() == field.spans.next_id() &&
              std::is_sorted(field.first.begin(), field.first.end()),
          "the columns do not list the spans");
  for (int z = 0; z < tile.depth; ++z) {
    for (int x = 0; x < tile.width; ++x) {
      std::int32_t below = -open_sky;
      for (const Span& span : field.spans[field.column(tile.column(x, z))]) {
        const Vec3 place{x + 0.5, static_cast<double>(span.top), z + 0.5};
        require(below < span.bottom && span.bottom <= span.top && span.top < open_sky,
                "a column's spans do not rise with gaps between them", place);
        require(is_known(span.area, area_count), "a span has an unknown area type", place);
        below = span.top;
      }
    }
  }
}

void check_span_areas(const SpanAreas& areas, const SolidField& field, std::size_t area_count) {
  require(areas.size() == field.spans.size(), "there is not one area type for each span");
  for (const Area area : areas)
    require(is_known(area, area_count), "a span has an unknown area type");
}

void check_floors(const OpenField& field, const Tile& tile, std::size_t area_count) {
  const std::size_t size = field.size();
  require(size > 0 && field.height.size() == size && field.ceiling.size() == size &&
              field.area.size() == size && field.neighbours.size() == size &&
              field.first.size() == tile.column_count() + 1 && field.first.back() == FloorId(size),
          "floors were added or removed, where they may only be blocked");
  require(!field.walkable(no_floor), "the placeholder floor was made walkable");
  for (const FloorId floor : field.floors()) {
    const Vec3 place = place_of(field, floor);
    require(is_known(field.area[floor], area_count), "a floor has an unknown area type", place);
    for (const Side side : all_sides) {
      const FloorId next = field.neighbours[floor][side];
      if (next == no_floor) continue;
      require(field.cell.holds(next) && field.neighbours[next][opposite_side(side)] == floor,
              "a link goes only one way", place);
      require(field.walkable(next), "a link leads to a blocked floor; use OpenField::block", place);
    }
  }
}

void check_regions(const Regions& regions, const OpenField& field, const Tile& tile,
                   bool may_overlap) {
  require(regions.of_floor.size() == field.size() && !regions.area.empty() &&
              regions.of_floor[no_floor] == no_region,
          "there is not one region for each floor");
  for (const FloorId floor : field.floors()) {
    const RegionId region = regions.of_floor[floor];
    const Vec3 place = place_of(field, floor);
    if (!field.walkable(floor) || !tile.in_core(field.cell[floor].x, field.cell[floor].z)) {
      require(region == no_region, "a region holds a floor that is blocked or in the halo", place);
      continue;
    }
    require(region != no_region && regions.area.holds(region), "a walkable floor is in no region",
            place);
    require(regions.area[region] == field.area[floor], "a region mixes area types", place);
    if (!may_overlap) check_lies_flat(regions, field, tile, floor);
  }
  check_connected(regions, field);
}

}  // namespace navkiln
