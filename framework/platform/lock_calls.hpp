#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "descriptor.hpp"

// What each system supplies for locks.hpp.
namespace navkiln {

// Nothing if another has it, and it is not to wait.
std::optional<Descriptor> take_lock(const std::filesystem::path& file, bool waits);

struct Core {
  int name = 0;  // its first logical processor; hyperthreads of one core would compete
  int processor = 0;
};

std::vector<Core> allowed_cores();

}  // namespace navkiln
