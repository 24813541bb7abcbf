#pragma once

#include <navkiln/stages/voxelizer.hpp>

#include "row_heights.hpp"

namespace navkiln::conservative {

// `order` lists the request's triangles. It changes only the speed.
SolidField rasterize(const VoxelizeRequest& request, std::span<const std::uint32_t> order,
                     RowHeights row_heights, Memory* memory);

}  // namespace navkiln::conservative
