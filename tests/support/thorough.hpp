#pragma once

#include <cstdlib>

namespace navkiln::test {

// NAVKILN_THOROUGH=1 asks for the long form of the tests that have one.
inline bool is_thorough() { return std::getenv("NAVKILN_THOROUGH") != nullptr; }

inline int rounds(int usual) { return is_thorough() ? 100 * usual : usual; }

}  // namespace navkiln::test
