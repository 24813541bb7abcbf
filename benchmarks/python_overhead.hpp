#pragma once

#include "search_levels.hpp"

namespace navkiln::bench {

// Markdown: the same queries from C++ and from Python, in a batch and one by one.
std::string report_python_overhead(const SearchOptions& options);

}  // namespace navkiln::bench
