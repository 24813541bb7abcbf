#include <navkiln/layout_check.hpp>
#include <navkiln/version.hpp>

const char* navkiln::library_version() { return NAVKILN_VERSION; }

bool navkiln::library_built_with::NAVKILN_LAYOUT() noexcept { return true; }
