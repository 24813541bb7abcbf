#pragma once

#include <span>
#include <string>
#include <vector>

#include "back_faces.hpp"
#include "level.hpp"

namespace navkiln {

// A warning that names the floors which were lost because they are wound downward, if any were.
// `by_tile` has the back faces that the first agent met.
std::string winding_warning(const Level& level, const Settings& settings,
                            std::span<const std::vector<BackFace>> by_tile);

}  // namespace navkiln
