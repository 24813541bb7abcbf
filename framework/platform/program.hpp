#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace navkiln {

// The running program.
struct Program {
  std::filesystem::path code;        // the file that holds it
  std::filesystem::path folder;      // its bin/, from which the rest of an installation is found
  std::vector<std::string> command;  // starts it once more
  std::string as_called;             // need not be a path
};

const Program& this_program();

// As the system tells it, whatever stands in for it.
Program own_program();

// For a module that holds the program's code, and runs in another's process, as in Python. Call it
// before anything else.
void stand_in_for_program(Program program);
bool has_stand_in();

}  // namespace navkiln
