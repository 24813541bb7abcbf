#pragma once

#include <navkiln/area.hpp>
#include <navkiln/id.hpp>
#include <navkiln/open_field.hpp>

namespace navkiln {

using RegionId = Id<struct RegionTag>;

// Region 0 is a placeholder for blocked floors and the halo.
inline constexpr RegionId no_region{0};

// A division of the walkable floors of a tile's core. A region is connected by links, and has one
// area type. Unless its plugin says `makes_overlap`, it also lies flat: it has one floor in a
// column at most, and its floors in neighbouring columns are linked.
struct Regions {
  Table<FloorId, RegionId> of_floor;
  Table<RegionId, Area> area;

  // Starts with no floor in any region.
  Regions(const OpenField& field, Memory* memory)
      : of_floor(field.size(), no_region, memory), area(1, Area::blocked, memory) {}

  [[nodiscard]] IdRange<RegionId> ids() const { return {RegionId(1), area.next_id()}; }
};

}  // namespace navkiln
