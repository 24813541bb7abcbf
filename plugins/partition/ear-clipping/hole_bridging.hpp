#pragma once

#include <navkiln/kit/geometry/ear_clipping.hpp>
#include <navkiln/outlines.hpp>

namespace navkiln::ear_clipping {

// Makes one ring of an outline, by cutting a bridge of no width to each hole.
void bridge_holes(const Outlines& outlines, const Outline& outline, kit::LinkedRing& ring,
                  Memory* memory);

}  // namespace navkiln::ear_clipping
