#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

// This machine, and this process's share of it.
namespace navkiln {

std::string host_name();
std::string system_name();     // such as "Linux 6.1.0 x86_64"
std::string processor_name();  // such as "AMD EPYC 7763"

// The logical processors that this process may use.
int usable_processors();

// Raises the limit on open files to `wanted`, as far as it can. Gives the limit.
std::size_t allow_open_files(std::size_t wanted);

// Of standard error. Nothing if that is no terminal.
std::optional<int> terminal_columns();

// A line of a file such as /proc/self/status, after its colon. Empty if there is none.
std::string system_field(const std::filesystem::path& file, std::string_view name);

}  // namespace navkiln
