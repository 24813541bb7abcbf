#pragma once

#include "page.hpp"

namespace navkiln::test {

// In a build without the package, blocks of Python are not run.
bool has_python();

// Reads the page's TOML, JSON, CSV and C# as what each stands for.
Faults unsound_data(const Page& page);

// Runs the page's `sh` blocks and programs in order. Each must succeed, or print what the page
// says; and together they must make the pictures under images/PAGE/.
Faults failed_commands(const Page& page);

}  // namespace navkiln::test
