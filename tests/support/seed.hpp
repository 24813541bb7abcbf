#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace navkiln::test {

// A property test's seed. NAVKILN_RANDOM_SEED is added to each, so a run can try other cases.
inline std::uint64_t seed_from(std::uint64_t own) {
  const char* offset = std::getenv("NAVKILN_RANDOM_SEED");
  return own + (offset != nullptr ? std::stoull(offset) : 0);
}

}  // namespace navkiln::test
