#pragma once

#include <span>

#include "picture.hpp"

namespace navkiln::pictures {

// Adds parallel lines across a convex shape. They run on from one shape into the next. Each of four
// patterns has its own direction.
void hatch(std::span<const Spot> shape, std::size_t pattern, double spacing, Layer& lines);

}  // namespace navkiln::pictures
