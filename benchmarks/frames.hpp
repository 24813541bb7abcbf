#pragma once

#include <string>

namespace navkiln::bench {

// Markdown: the queries that could hold up a frame, on a small world and on a large one.
std::string report_frames(int repeats);

}  // namespace navkiln::bench
