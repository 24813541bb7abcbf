#pragma once

#include <navkiln/geometry.hpp>
#include <optional>
#include <vector>

namespace navkiln::models {

using Ring = std::vector<Vec3>;

// One ring for a face with holes: a slit of no width joins each hole to the outline. Holes may be
// wound either way. Nothing if one lies outside.
std::optional<Ring> join_holes(Ring outline, std::vector<Ring> holes);

}  // namespace navkiln::models
