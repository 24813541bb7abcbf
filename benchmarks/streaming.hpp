#pragma once

#include <string>

namespace navkiln::bench {

// Bakes so many kilometres square of countryside in shards, joins them, and finds paths on that,
// streamed and whole. Each step is a process of its own, so that its memory can be told.
std::string report_streaming(int kilometres);

// The flag with which the program is such a process, and what it then does.
inline constexpr const char* streaming_step_flag = "--streaming-step";
void run_streaming_step();

}  // namespace navkiln::bench
