#pragma once

#include <navkiln/open_field.hpp>

namespace navkiln {

// For each floor, how far a ramp lets it differ from a neighbour. Empty if none beats the climb.
using RampRises = Table<FloorId, std::int32_t>;

// Rises in the order of the columns.
inline std::uint32_t code_of(Cell cell) { return std::uint32_t{cell.z} << 16 | cell.x; }

// Links each floor, both ways, to the one that the agent can step to on its side `high_x` or
// `high_z`. Returns a height by which no two of those differ more.
std::int32_t link_floors(Side side, const GridAgent& agent, const RampRises& rises,
                         OpenField& field);

}  // namespace navkiln
