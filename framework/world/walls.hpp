#pragma once

#include <optional>

#include "query.hpp"

// Queries that end at a wall, or at the border of a banned area.
namespace navkiln {

Stride raycast(const Query& query, const SnappedPoint& from, Vec3 to);
Stride slide(const Query& query, const SnappedPoint& from, Vec3 to);
std::optional<WallPoint> nearest_wall(const Query& query, const MeshPoint& from, double radius);

}  // namespace navkiln
