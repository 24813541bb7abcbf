#pragma once

#include <cstdint>
#include <navkiln/open_field.hpp>

namespace navkiln::chamfer {

using BorderDistance = Table<FloorId, std::uint32_t>;

// Each floor's chamfer distance from the nearest missing cell, in half cells: a step along an axis
// counts 2, and a diagonal one 3. A floor beside a wall has 2.
BorderDistance distance_to_border(const OpenField& field, Memory* memory);

}  // namespace navkiln::chamfer
