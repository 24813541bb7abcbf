#pragma once

#include <string>

namespace navkiln::bench {

// A Markdown table of how the time of `ratio-split` grows with an outline's edges.
std::string report_scaling(int repeats);

}  // namespace navkiln::bench
