#pragma once

#include <vector>

#include "query.hpp"

namespace navkiln {

// After this many misses in a row, the ball is taken to hold no ground.
constexpr std::size_t most_misses = 10000;

void require_valid(const RandomOptions& options);

std::vector<SurfacePoint> random_points(const Query& query, std::size_t count,
                                        const RandomOptions& options);

}  // namespace navkiln
