#pragma once

#include <string>

#include "job.hpp"

namespace navkiln::study {

// Such as "node7 (AMD EPYC 7763)".
std::string machine_name();

// The versions of navkiln and its compiler, and this machine's system, processor and memory.
Texts describe_setting();

}  // namespace navkiln::study
