#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "job.hpp"

namespace navkiln::study {

std::string host_name();

// Such as "node7 (AMD EPYC 7763)".
std::string machine_name();

// The versions of navkiln and its compiler, and this machine's system, processor and memory.
Texts describe_setting();

// The program that holds this code.
std::filesystem::path own_binary();

// A line of a file such as /proc/self/status, after its colon. Empty if there is none.
std::string system_field(const std::filesystem::path& file, std::string_view name);

// The same, for a line that counts kB.
double system_megabytes(const std::filesystem::path& file, std::string_view name);

}  // namespace navkiln::study
