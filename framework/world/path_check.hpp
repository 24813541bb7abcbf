#pragma once

#include "query.hpp"

namespace navkiln {

void require_point_of(const Path& path, std::size_t first_point);

// Walks a path from any version, starting at one of its points.
PathCheck check_path(const Query& query, const Path& path, std::size_t first_point);

}  // namespace navkiln
