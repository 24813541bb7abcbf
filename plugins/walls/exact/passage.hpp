#pragma once

#include <optional>
#include <span>

#include "tangent.hpp"

namespace navkiln::walls {

// Between two barriers that leave the agent a way, a straight line through the narrowest place is
// free. If a cell's tangents would pinch that line, this is its nearest point in the cell to that
// place. Tangents that face the point keep all of the line. It counts from `origin`, as they do.
std::optional<kit::Vec2> pinch_point(std::span<const Tangent> tangents, kit::Vec2 origin);

}  // namespace navkiln::walls
