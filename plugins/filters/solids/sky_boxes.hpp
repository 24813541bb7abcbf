#pragma once

#include <vector>

#include "shells.hpp"

namespace navkiln::solids {

// Removes the solids that hold the level instead of standing in it. An outward sky box differs from
// a block only in that there is next to nothing outside it.
void remove_sky_boxes(const WeldedMesh& mesh, std::vector<Shell>& solids);

}  // namespace navkiln::solids
