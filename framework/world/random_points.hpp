#pragma once

#include <vector>

#include "query.hpp"

namespace navkiln {

std::vector<SurfacePoint> random_points(const Query& query, std::size_t count,
                                        const RandomOptions& options);

}  // namespace navkiln
