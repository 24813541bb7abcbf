#include "machine.hpp"

#include <fmt/core.h>

#include <navkiln/plugin.hpp>
#include <navkiln/version.hpp>
#include <thread>

#include "system.hpp"
#include "system_memory.hpp"

namespace navkiln::study {

std::string machine_name() { return fmt::format("{} ({})", host_name(), processor_name()); }

Texts describe_setting() {
  return {{"navkiln", library_version()},
          {"compiler", fmt::format("{}, {}", NAVKILN_COMPILER, toolchain_fingerprint)},
          {"system", system_name()},
          {"processor",
           fmt::format("{}, {} threads", processor_name(), std::thread::hardware_concurrency())},
          {"memory", fmt::format("{:.1f} GB", in_megabytes(installed_memory()) / 1024)}};
}

}  // namespace navkiln::study
