#pragma once

namespace navkiln::cli {

// Makes a crash, in a plugin or the program, end with a message and the status of a fault.
void report_crashes(bool as_json);

}  // namespace navkiln::cli
