#pragma once

#include <string>
#include <vector>

namespace navkiln::cli {

// All that the program does. It sets what signals do, and gives the exit status.
int run_command_line(const std::vector<std::string>& words);

// The command for a study's child processes.
std::vector<std::string> study_worker();

}  // namespace navkiln::cli
