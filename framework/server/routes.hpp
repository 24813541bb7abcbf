#pragma once

#include <string>

#include "atlas.hpp"
#include "router.hpp"

namespace navkiln::server {

// `agent` walks where a request names none.
void add_query_routes(Router& router, const Atlas& atlas, const std::string& agent);

// The list of maps, and the life of instances.
void add_map_routes(Router& router, Atlas& atlas, const std::string& agent);

}  // namespace navkiln::server
