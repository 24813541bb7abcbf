#pragma once

#include <navkiln/world.hpp>
#include <vector>

#include "http.hpp"
#include "limits.hpp"

namespace navkiln::server {

// The list of edits in a request's body. What it refuses names the field.
std::vector<WorldEdit> edits_in(const Request& request, const Limits& limits);

}  // namespace navkiln::server
