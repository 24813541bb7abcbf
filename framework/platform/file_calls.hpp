#pragma once

#include <filesystem>
#include <optional>

#include "descriptor.hpp"

// What each system supplies for replacing a file, beside the functions of file_system.hpp that are
// its own. Failures throw `std::system_error`.
namespace navkiln {

int process_number();

// For writing, with a lock that the system lifts however this process ends. Nothing if the name is
// taken.
std::optional<Descriptor> create_locked(const std::filesystem::path& file);

// Removes such a file if the process that wrote it was killed. It never fails.
void remove_if_abandoned(const std::filesystem::path& file, int writer);

// Gives a new file the permissions of the one that it will replace, where there are any.
void copy_permissions(const std::filesystem::path& old, const Descriptor& to);

void rename_over(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace navkiln
