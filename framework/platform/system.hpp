#pragma once

#include <cstddef>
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

// In UTF-8. Empty if it is not set.
std::string environment_variable(const char* name);

// Whether SO_REUSEADDR takes only a port that was just closed. On Windows it takes one in use too.
bool reuses_only_closed_ports();

// Keeps Windows from turning each "\n" of the standard streams into "\r\n", and has its console
// take UTF-8.
void write_streams_as_given();

}  // namespace navkiln
