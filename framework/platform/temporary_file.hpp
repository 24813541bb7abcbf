#pragma once

#include <filesystem>

#include "descriptor.hpp"

// Files that hold new content until it is renamed into place. Their writer holds a lock on them,
// which the system lifts however it ends.
namespace navkiln {

struct TemporaryFile {
  std::filesystem::path path;
  Descriptor file;  // open for writing, and locked
};

// Throws `std::system_error`.
TemporaryFile create_temporary(const std::filesystem::path& folder);

// Removes those whose writer was killed. It never fails.
void remove_abandoned_temporaries(const std::filesystem::path& folder);

}  // namespace navkiln
