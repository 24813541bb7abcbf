#include <navkiln/version.hpp>

const char* navkiln::library_version() { return NAVKILN_VERSION; }
