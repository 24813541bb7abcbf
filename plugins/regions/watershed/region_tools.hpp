#pragma once

#include <cstdint>
#include <navkiln/stages/region_builder.hpp>

namespace navkiln::regions {

// Whether a floor belongs in some region.
inline bool needs_region(const RegionsRequest& request, FloorId floor) {
  const Cell cell = request.field.cell[floor];
  return request.field.walkable(floor) && request.tile.in_core(cell.x, cell.z);
}

// Visits those floors, in their order.
template <class Visit>
void for_each_core_floor(const RegionsRequest& request, Visit visit) {
  const Tile& tile = request.tile;
  const OpenField& field = request.field;
  for (int z = tile.halo; z < tile.depth - tile.halo; ++z) {
    const IdRange<FloorId> row{field.first[tile.column(tile.halo, z)],
                               field.first[tile.column(tile.width - tile.halo, z)]};
    for (const FloorId floor : row) {
      if (field.walkable(floor)) visit(floor);
    }
  }
}

inline Parameter merge_area_parameter() {
  return {.name = "merge_area",
          .default_value = std::int64_t{400},
          .min = 0,
          .max = 1e9,
          .unit = "square cells",
          .help = "A smaller region joins its neighbour"};
}

// Joins each region of fewer than `min_cells` floors to the neighbour of its area type with which
// it shares the longest border. The result may not lie flat.
void absorb_small_regions(const OpenField& field, std::uint32_t min_cells, Regions& regions,
                          Memory* memory);

// Takes apart each region that lies above or beside itself, such as a spiral, into ones that lie
// flat.
void split_overlapping_regions(const RegionsRequest& request, Regions& regions, Memory* memory);

// Takes every region apart into the largest pieces that are connected and lie flat.
void split_into_layers(const RegionsRequest& request, Regions& regions, Memory* memory);

}  // namespace navkiln::regions
