#pragma once

#include <vector>

#include "http.hpp"

namespace navkiln::viewer {

// A route for each file of the page, which lies beside the program. They are read now, so no
// request reaches the disk. Throws if the build left the page out.
std::vector<server::Route> page_routes();

}  // namespace navkiln::viewer
